// @ts-check
/** Runs in pages of this machine. It carries the app's offer of a connection to the background. */

addEventListener("message", async ({ source, data }) => {
  if (source !== window || !["find", "connect"].includes(data?.pria)) return;
  const message = { type: data.pria, credential: String(data.credential) };
  // Only PrIA's own app is answered, so no other page learns that the extension is here.
  const answer = await chrome.runtime.sendMessage(message);
  if (answer) postMessage({ pria: "extension", id: answer.id }, location.origin);
});
