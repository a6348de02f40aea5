/**
 * The one seam between the views and their data. On the laptop the transport calls the daemon's
 * API. On the phone it reads sealed envelopes, and works offline.
 *
 * @typedef {object} Transport
 * @property {"laptop" | "phone"} kind
 * @property {View[]} views  What can be shown just now, in order. The first is the front page.
 * @property {(n: number) => Promise<Digest>} digest
 * @property {(action: Action, n: number, card?: Card) => Promise<Digest>} act
 *   Applies an action, and gives the digest as it now stands.
 * @property {() => Promise<Card[]>} saved
 * @property {() => Promise<BlindTest>} blind  As pria/assistant/blind.py gives it.
 * @property {() => Promise<BlindTest>} [newBlindRound]
 * @property {() => Promise<BlindTest>} [revealBlindRound]
 * @property {() => Promise<void>} [refresh]  Looks for news now.
 * @property {Api} [api]  The daemon's whole API, on the laptop only.
 *
 * A method that fails throws an Error whose message tells the reader what to do.
 *
 * @typedef {object} Signals  How a transport speaks unasked.
 * @property {() => void} digestChanged  A new digest has arrived.
 * @property {() => void} viewsChanged  `views` is different, as after pairing.
 */

import { laptopTransport } from "./laptop.js";
import { isPhone, phoneTransport } from "./phone/transport.js";

/** @returns {Promise<Transport>} */
export async function connect(signals) {
  return (await isPhone()) ? phoneTransport(signals) : laptopTransport(signals);
}
