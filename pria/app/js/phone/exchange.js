/** One exchange with the laptop, by whichever route answers. */

import { mailbox } from "./mailbox.js";
import { morningWish } from "./morning.js";
import { accept, sealReport } from "./queue.js";
import { phoneTag } from "./tag.js";

const LAPTOP_HEAD_START_MS = 1500;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The laptop is reached at the app's own address, unless the app lies on a static host. */
export function routes(relay) {
  const laptop = phoneTag().content === "laptop" && {
    name: "laptop",
    url: new URL("./", location.href),
  };
  return [laptop, relay && { name: "relay", url: relay }].filter(Boolean);
}

/**
 * Call `attempt(route)` on the laptop, and on the relay if the laptop is slow or absent.
 * Resolves to the name of the route that took it, or else "refused" or "unreachable".
 */
export async function byAnyRoute(candidates, attempt) {
  const tries = [];
  for (const route of candidates) {
    if (tries.length > 0) {
      const early = await Promise.race([tries[0], pause(LAPTOP_HEAD_START_MS)]);
      if (early && early !== "unreachable") return early;
    }
    tries.push(attempt(route).then((result) => (result === "taken" ? route.name : result)));
  }
  const taken = await Promise.any(tries.map(unlessFailed)).catch(() => null);
  return taken ?? ((await Promise.all(tries)).includes("refused") ? "refused" : "unreachable");
}

const unlessFailed = async (attempt) =>
  ["laptop", "relay"].includes(await attempt) ? attempt : Promise.reject();

/** A report goes out whether or not anything was done, so that its going tells nothing. */
export async function exchange(laptopOnly = false) {
  const report = await sealReport(await morningWish());
  if (!report) return "unreachable";
  const { channel, relay } = report.link;
  return byAnyRoute(routes(laptopOnly ? null : relay), async (route) => {
    const box = mailbox(route, channel);
    const result = await box.deliver(report.envelope);
    await box.collect((envelope) => accept(channel, envelope));
    return result;
  });
}
