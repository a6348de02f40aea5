/** Answer a pairing code. */

import { fromBase64Url, toHex } from "./bytes.js";
import { seal, unseal } from "./envelope.js";
import { byAnyRoute, pause, routes } from "./exchange.js";
import { agree, channelOf, newKeyPair, publicBytes } from "./keys.js";
import { mailbox } from "./mailbox.js";
import { accept } from "./queue.js";
import { change } from "./storage.js";

const SECRET_BYTES = 16;
const KEY_BYTES = 65;
const WELCOME_WAIT_MS = 75_000;
const NOT_A_CODE = "That is not a whole pairing code. Copy all of the line that `pria pair` shows.";
const REFUSED = "That code was used or has expired. Run `pria pair` for a new one.";
const UNREACHABLE =
  "The laptop did not answer. Check that it shows the code, and that this phone is on the same Wi-Fi.";

/** Takes the whole address or only the code, with any line breaks that copying has added. */
export function parseCode(text) {
  const [, address, code] = text.replace(/\s+/g, "").match(/^(?:(.*)#pair=)?([\w-]+)$/) ?? [];
  if (!code || code.length % 4 === 1) throw new Error(NOT_A_CODE);
  const bytes = fromBase64Url(code);
  if (bytes.length < SECRET_BYTES + KEY_BYTES || bytes[SECRET_BYTES] !== 4)
    throw new Error(NOT_A_CODE);
  if (address && !address.includes(location.host)) {
    throw new Error(`That code belongs to the app at ${address}. Open that address instead.`);
  }
  return {
    secret: bytes.slice(0, SECRET_BYTES),
    laptopKey: bytes.slice(SECRET_BYTES, SECRET_BYTES + KEY_BYTES),
    relay: new TextDecoder().decode(bytes.slice(SECRET_BYTES + KEY_BYTES)) || null,
  };
}

/** Nothing is stored until the laptop's first letter proves that it holds the same keys. */
export async function pair(text, name) {
  const { secret, laptopKey, relay } = parseCode(text);
  const keys = await newKeyPair();
  const channel = await agree(secret, laptopKey, keys).catch(() =>
    Promise.reject(new Error(NOT_A_CODE)),
  );
  const invitation = await channelOf(secret);
  const hello = await seal(invitation, 1, { public_key: toHex(await publicBytes(keys)), name });
  const result = await byAnyRoute(routes(relay), (route) =>
    mailbox(route, invitation).deliver(hello),
  );
  if (result === "unreachable") throw new Error(UNREACHABLE);
  // After a refusal, look once: a slow laptop may have taken the code that the relay then refused.
  const deadline = Date.now() + (result === "refused" ? 0 : WELCOME_WAIT_MS);
  const tried = routes(relay).filter((route) => result !== "relay" || route.name === "relay");
  while (!(await welcomed(tried, channel))) {
    if (Date.now() > deadline) throw new Error(REFUSED);
    await pause(1000);
  }
}

async function welcomed(candidates, channel) {
  let paired = false;
  async function keep(envelope) {
    if (!(await unseal(channel, envelope))) return;
    await change(() => ({ link: { channel, relay: null, sent: 0, seen: 0, lastEvent: 0 } }));
    await accept(channel, envelope);
    paired = true;
  }
  for (const route of candidates) {
    if (!paired) await mailbox(route, channel).collect(keep);
  }
  return paired;
}
