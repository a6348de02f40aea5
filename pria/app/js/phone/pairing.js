// @ts-check
/** Answer a pairing code, wait for the laptop's welcome, and part again. */

import { fromBase64Url, toHex } from "./bytes.js";
import { seal } from "./envelope.js";
import { agree, channelOf, newKeyPair, publicBytes } from "./keys.js";
import { mailbox } from "./mailbox.js";
import { accept } from "./queue.js";
import { byAnyRoute, routes } from "./routes.js";
import { change, ERASED, read } from "./storage.js";

/** @import { Channel, Pending } from "./types.js" */

const SECRET_BYTES = 16;
const KEY_BYTES = 65;
const NOT_A_CODE = "That is not a whole pairing code. Copy all of the line that `pria pair` shows.";
const REFUSED = "That code was used or has expired. Run `pria pair` for a new one.";
const UNREACHABLE =
  "The laptop did not answer. Check that it shows the code, and that this phone is on the same Wi-Fi.";

/** @param {string} text  The whole address or only the code, with any line breaks from copying. */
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

/**
 * The keys are stored first, so that a laptop which wakes tomorrow still finds the phone.
 * @param {string} text
 * @param {string} name
 */
export async function answerCode(text, name) {
  const { secret, laptopKey, relay } = parseCode(text);
  const keys = await newKeyPair();
  const channel = await agree(secret, laptopKey, keys).catch(() =>
    Promise.reject(new Error(NOT_A_CODE)),
  );
  const invitation = await channelOf(secret);
  await change(() => ({ pending: { channel, invitation, relay } }));
  const hello = { public_key: toHex(await publicBytes(keys)), name };
  if ((await say(hello, invitation, relay, 1)) === "unreachable") await giveUp(UNREACHABLE);
}

/**
 * Look once for the laptop's first letter. Throws if none can come any more.
 * @returns {Promise<boolean>}  Whether the phone is now paired.
 */
export async function isWelcomed() {
  const { pending, link } = await read();
  if (!pending) return Boolean(link);
  // Asked first: the laptop leaves its welcome before it takes the code's mailbox away.
  const codeIsGone = await isGone(pending);
  const { channel, relay } = pending;
  const reach = await byAnyRoute(routes(relay), async (route) => {
    const result = await mailbox(route, channel).collect((envelope) =>
      accept(channel, envelope, route.name),
    );
    // A laptop that has not yet been to the relay does not know this phone.
    return result === "refused" && relay && route.name === "laptop" ? "unreachable" : result;
  });
  if ((await read()).link) return true;
  return codeIsGone && reach === "refused" ? giveUp(REFUSED) : false;
}

/** Erase the phone. The laptop is told if it can be, so that it does not go on listing it. */
export async function part() {
  const { link, pending } = await read();
  await change(() => ERASED);
  const farewell = { seen: 0, events: [], leaving: true };
  // The farewell takes the place of an answer that still lies in the code's mailbox.
  if (pending) void say(farewell, pending.invitation, pending.relay, 1);
  const known = link ?? pending;
  if (known) void say(farewell, known.channel, known.relay, Number.MAX_SAFE_INTEGER);
}

/** @param {Pending} pending */
async function isGone({ invitation, relay }) {
  if (!relay) return true;
  const box = mailbox({ name: "relay", url: relay }, invitation);
  return (await box.collect(async () => {})) === "refused";
}

/**
 * @param {object} letter
 * @param {Channel} channel
 * @param {string | null} relay
 * @param {number} counter
 */
async function say(letter, channel, relay, counter) {
  const envelope = await seal(channel, counter, letter);
  if (!envelope) throw new Error("That is too long to send.");
  return byAnyRoute(routes(relay), (route) => mailbox(route, channel).deliver(envelope));
}

/**
 * @param {string} why
 * @returns {Promise<never>}
 */
async function giveUp(why) {
  await change(() => ({ pending: undefined }));
  throw new Error(why);
}
