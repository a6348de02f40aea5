/** Key agreement, and one labelled key for each purpose. The twin of pria/sync/keys.py. */

import { joined, toHex, utf8 } from "./bytes.js";

const CURVE = { name: "ECDH", namedCurve: "P-256" };
const { subtle } = crypto;

const hkdf = (info, salt = new Uint8Array()) => ({ name: "HKDF", hash: "SHA-256", salt, info });
const label = (text) => hkdf(utf8(`pria/1 ${text}`));
const material = (bytes) =>
  subtle.importKey("raw", bytes, "HKDF", false, ["deriveBits", "deriveKey"]);

/** A mailbox, with its tokens and keys. No script can read the keys back. */
export async function channelOf(root) {
  const base = await material(root);
  const text = async (name, length) =>
    toHex(await subtle.deriveBits(label(name), base, 8 * length));
  const key = (name, use) =>
    subtle.deriveKey(label(name), base, { name: "AES-GCM", length: 256 }, false, [use]);
  return {
    mailbox: await text("mailbox", 16),
    tokens: { laptop: await text("token laptop", 32), relay: await text("token relay", 32) },
    sealingKey: await key("key to-laptop", "encrypt"),
    openingKey: await key("key to-phone", "decrypt"),
  };
}

export const newKeyPair = () => subtle.generateKey(CURVE, false, ["deriveBits"]);

export const publicBytes = async (pair) =>
  new Uint8Array(await subtle.exportKey("raw", pair.publicKey));

/** The channel of a paired phone. */
export async function agree(secret, laptopPublic, pair) {
  const peer = await subtle.importKey("raw", laptopPublic, CURVE, false, []);
  const shared = await subtle.deriveBits({ name: "ECDH", public: peer }, pair.privateKey, 256);
  const transcript = joined(utf8("pria/1 root"), laptopPublic, await publicBytes(pair));
  return channelOf(await subtle.deriveBits(hkdf(transcript, secret), await material(shared), 256));
}
