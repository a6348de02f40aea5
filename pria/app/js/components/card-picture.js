// @ts-check
import { h } from "../dom.js";

/** @import { Transport } from "../types.js" */

/**
 * Gives a function that draws a picture by its id. An `img` cannot carry the token, so the bytes
 * are fetched first, once for as long as the view is shown.
 * @param {Transport} transport
 * @param {AbortSignal} signal
 */
export function cardPictures(transport, signal) {
  /** @type {Map<string, Promise<string>>} */
  const addresses = new Map();

  /** @param {string} id */
  async function load(id) {
    const blob = await transport.picture?.(id).catch(() => null);
    if (!blob || signal.aborted) return "";
    const address = URL.createObjectURL(blob);
    signal.addEventListener("abort", () => URL.revokeObjectURL(address));
    return address;
  }

  /** @param {string | null} id */
  return (id) => {
    if (!id || !transport.picture) return null;
    // The frame takes its room at once, so that nothing moves when the picture arrives.
    const frame = h("div", { class: "photo" });
    const address = addresses.get(id) ?? load(id);
    addresses.set(id, address);
    address.then((src) => (src ? frame.append(h("img", { src, alt: "" })) : frame.remove()));
    return frame;
  };
}
