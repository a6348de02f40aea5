/** Chooses where the views get their data. types.js says what a transport is. */

import { laptopTransport } from "./laptop.js";
import { isPhone, phoneTransport } from "./phone/transport.js";

export async function connect(signals) {
  return (await isPhone()) ? phoneTransport(signals) : laptopTransport(signals);
}
