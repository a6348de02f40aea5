// @ts-check
/** The ways to the laptop: straight to it, or through the relay. */

import { phoneTag } from "./tag.js";

/** @import { Reach, Result, Route } from "./types.js" */

const HEAD_START_MS = 1500;

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The laptop is reached at the app's own address, unless the app lies on a static host.
 * @param {string | null} relay
 */
export function routes(relay) {
  /** @type {Route[]} */
  const found = relay ? [{ name: "relay", url: relay }] : [];
  if (phoneTag()?.content === "laptop")
    found.unshift({ name: "laptop", url: new URL("./", location.href).href });
  return found;
}

/**
 * Call `attempt` on the first route, and on the next if that one is slow or absent.
 * @param {Route[]} candidates
 * @param {(route: Route) => Promise<Result>} attempt
 * @returns {Promise<Reach>}
 */
export async function byAnyRoute(candidates, attempt, headStart = HEAD_START_MS) {
  /** @type {Promise<Reach>[]} */
  const tries = [];
  for (const route of candidates) {
    if (tries.length > 0) {
      const early = await Promise.race([tries[0], pause(headStart)]);
      if (early && early !== "unreachable") return early;
    }
    tries.push(attempt(route).then((result) => (result === "taken" ? route.name : result)));
  }
  const taken = await Promise.any(tries.map(unlessFailed)).catch(() => null);
  return taken ?? ((await Promise.all(tries)).includes("refused") ? "refused" : "unreachable");
}

/** @param {Reach | null} reach */
export const isThrough = (reach) => reach === "laptop" || reach === "relay";

/** @param {Promise<Reach>} attempt */
const unlessFailed = async (attempt) => (isThrough(await attempt) ? attempt : Promise.reject());
