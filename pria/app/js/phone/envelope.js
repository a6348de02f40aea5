// @ts-check
/** Sealing: kind | nonce | AES-GCM(counter | length | deflated JSON | zeros). */

import { joined, utf8 } from "./bytes.js";

/** @import { Bytes, Channel } from "./types.js" */

export const TO_PHONE_BYTES = 256 * 1024;
const MAX_LETTER_BYTES = 2 * 1024 * 1024;
const NONCE_BYTES = 12;
const HEAD_BYTES = 12;
const OVERHEAD = 1 + NONCE_BYTES + 16;

/** Each kind has its first byte, and its size on the way to the laptop. */
export const LETTER = { mark: Uint8Array.of(1), size: 64 * 1024 };
export const QUESTION = { mark: Uint8Array.of(2), size: 16 * 1024 };

/** @type {(nonce: Bytes, kind: typeof LETTER) => AesGcmParams} */
const gcm = (nonce, kind) => ({ name: "AES-GCM", iv: nonce, additionalData: kind.mark });

/** @type {(bytes: Bytes, stream: CompressionStream) => Response} */
const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

/**
 * @param {Channel} channel
 * @param {number} counter
 * @param {object} letter
 * @returns {Promise<Bytes | null>}  Null if the letter is too long for an envelope.
 */
export async function seal(channel, counter, letter, kind = LETTER) {
  const text = utf8(JSON.stringify(letter));
  if (text.length > MAX_LETTER_BYTES) return null;
  const deflated = await through(text, new CompressionStream("deflate")).arrayBuffer();
  const padded = pad(counter, new Uint8Array(deflated), kind);
  const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  return padded && encrypt(channel.sealingKey, nonce, padded, kind);
}

/**
 * @param {Channel} channel
 * @param {Bytes} envelope
 * @returns {Promise<{counter: number, letter: any} | null>}
 *   Null if the envelope was altered, is of another kind or is meant for another device.
 */
export async function unseal(channel, envelope, kind = LETTER) {
  if (envelope[0] !== kind.mark[0]) return null;
  const nonce = envelope.subarray(1, 1 + NONCE_BYTES);
  const padded = await crypto.subtle
    .decrypt(gcm(nonce, kind), channel.openingKey, envelope.subarray(1 + NONCE_BYTES))
    .catch(() => null);
  if (!padded) return null;
  const head = new DataView(padded);
  const deflated = new Uint8Array(padded, HEAD_BYTES, head.getUint32(8));
  const letter = await through(deflated, new DecompressionStream("deflate")).json();
  return { counter: Number(head.getBigUint64(0)), letter };
}

/**
 * @param {CryptoKey} key
 * @param {Bytes} nonce
 * @param {Bytes} padded
 */
export async function encrypt(key, nonce, padded, kind = LETTER) {
  const sealed = await crypto.subtle.encrypt(gcm(nonce, kind), key, padded);
  return joined(kind.mark, nonce, new Uint8Array(sealed));
}

/**
 * @param {number} counter
 * @param {Bytes} deflated
 */
export function pad(counter, deflated, kind = LETTER) {
  const padded = new Uint8Array(kind.size - OVERHEAD);
  if (HEAD_BYTES + deflated.length > padded.length) return null;
  const head = new DataView(padded.buffer);
  head.setBigUint64(0, BigInt(counter));
  head.setUint32(8, deflated.length);
  padded.set(deflated, HEAD_BYTES);
  return padded;
}
