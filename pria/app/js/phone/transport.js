/** Tells a phone from the laptop. Both load this module, so the rest is imported on demand. */

import { phoneTag } from "./tag.js";

export const isPhone = () => phoneTag() !== null;

export async function phoneTransport(signals) {
  const { startPhone } = await import("./phone.js");
  return startPhone(signals);
}
