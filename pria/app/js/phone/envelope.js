/** Sealing: version | nonce | AES-GCM(counter | length | deflated JSON | zeros). */

import { joined, utf8 } from "./bytes.js";

const TO_LAPTOP_BYTES = 64 * 1024;
export const TO_PHONE_BYTES = 256 * 1024;
const MAX_LETTER_BYTES = 2 * 1024 * 1024;
const VERSION = Uint8Array.of(1);
const NONCE_BYTES = 12;
const HEAD_BYTES = 12;
const OVERHEAD = VERSION.length + NONCE_BYTES + 16;

const gcm = (nonce) => ({ name: "AES-GCM", iv: nonce, additionalData: VERSION });
const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/** The envelope, or null if the letter is too long for one. */
export async function seal(channel, counter, letter) {
  const text = utf8(JSON.stringify(letter));
  if (text.length > MAX_LETTER_BYTES) return null;
  const deflated = await through(text, new CompressionStream("deflate")).arrayBuffer();
  const padded = pad(counter, new Uint8Array(deflated));
  const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  return padded && encrypt(channel.sealingKey, nonce, padded);
}

/** {counter, letter}, or null if the envelope was altered or is meant for another device. */
export async function unseal(channel, envelope) {
  if (envelope.length !== TO_PHONE_BYTES || envelope[0] !== VERSION[0]) return null;
  const nonce = envelope.subarray(1, 1 + NONCE_BYTES);
  const padded = await crypto.subtle
    .decrypt(gcm(nonce), channel.openingKey, envelope.subarray(1 + NONCE_BYTES))
    .catch(() => null);
  if (!padded) return null;
  const head = new DataView(padded);
  const deflated = new Uint8Array(padded, HEAD_BYTES, head.getUint32(8));
  const letter = await through(deflated, new DecompressionStream("deflate")).json();
  return { counter: Number(head.getBigUint64(0)), letter };
}

export async function encrypt(key, nonce, padded) {
  return joined(
    VERSION,
    nonce,
    new Uint8Array(await crypto.subtle.encrypt(gcm(nonce), key, padded)),
  );
}

export function pad(counter, deflated) {
  const padded = new Uint8Array(TO_LAPTOP_BYTES - OVERHEAD);
  if (HEAD_BYTES + deflated.length > padded.length) return null;
  const head = new DataView(padded.buffer);
  head.setBigUint64(0, BigInt(counter));
  head.setUint32(8, deflated.length);
  padded.set(deflated, HEAD_BYTES);
  return padded;
}
