/** Files into and out of the daemon. */

import { h } from "../dom.js";

/** A plain link cannot carry the token, so the file is fetched first. */
export function downloadButton(label, api, path, filename) {
  async function onclick() {
    const address = URL.createObjectURL(await api.file(path));
    h("a", { href: address, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  }
  return h("button", { onclick }, label);
}

export function fileButton(label, receive) {
  function onchange() {
    const files = [...input.files];
    input.value = "";
    receive(files);
  }
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange });
  return [h("button", { onclick: () => input.click() }, label), input];
}
