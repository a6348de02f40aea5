/** Tells a phone from the laptop. Both load this module, so the rest is imported on demand. */

/** Only the copy of the app that is made for phones carries this tag. */
export const phoneTag = () => document.querySelector('meta[name="pria-phone"]');

export const isPhone = () => phoneTag() !== null;

export async function phoneTransport(signals) {
  const { startPhone } = await import("./phone.js");
  return startPhone(signals);
}
