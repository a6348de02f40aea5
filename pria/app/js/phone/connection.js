// @ts-check
/** When the phone speaks to its laptop. Neither what was seen nor what was opened has a say. */

import { exchange, hurry, nextReport } from "./exchange.js";
import { renewIfDead } from "./morning.js";
import { enqueue, stampsIn } from "./queue.js";
import { isThrough } from "./routes.js";
import { read } from "./storage.js";

/** @import { Action } from "../types.js" */
/** @import { Report } from "./exchange.js" */
/** @import { Connection, Reach, State } from "./types.js" */

const LOOK_EVERY_MS = 2 * 60_000;
// Through the relay, each report costs a whole envelope in answer.
const REPORT_EVERY_MS = 10 * 60_000;

/** These follow the reading itself, so they wait for a report that would go anyway. */
const QUIET = ["seen", "open"];

/**
 * @param {State} state
 * @param {(before: State) => void} exchanged  Called after each attempt to reach the laptop.
 */
export function connect(state, exchanged) {
  let reportedAt = 0;
  /** @type {Promise<unknown>} */
  let storing = Promise.resolve();
  /** @type {Report | null} Sealed ahead, since a page that is closing cannot wait for anything. */
  let lastWords = null;

  /** @type {Connection} */
  const connection = { state, reach: null, sync, record };

  /** @returns {Promise<void>} */
  async function sync(withReport = true) {
    const before = connection.state;
    const reach = await exchange(withReport);
    if (withReport && isThrough(reach)) reportedAt = Date.now();
    await settle(reach);
    const { letter, events, holds } = connection.state;
    const moreToSend = events.length > 0 && events.length < before.events.length;
    const moreToFetch =
      stampsIn(letter).some((stamp) => !holds.includes(stamp)) &&
      holds.some((stamp) => !before.holds.includes(stamp));
    const resubscribed = letter && (await renewIfDead(letter.dead_push, letter.push_key));
    if (resubscribed || (reach === "laptop" && (moreToSend || moreToFetch))) await sync();
  }

  /**
   * Resolves once the action is stored. `heard` resolves when the laptop has had its chance.
   * @param {Action} action
   */
  async function record(action) {
    const stored = enqueue(action);
    storing = stored.catch(() => {});
    connection.state = await stored;
    return { heard: QUIET.includes(action.type) ? sealAhead() : tell() };
  }

  async function tell() {
    const report = (lastWords = await nextReport());
    if (!report) return;
    const reach = await hurry(report, connection.reach);
    if (isThrough(reach)) reportedAt = Date.now();
    await (reach === "laptop" && !document.hidden ? sync(false) : settle(reach));
  }

  /** @param {Reach} reach */
  async function settle(reach) {
    const stored = await read();
    const before = connection.state;
    Object.assign(connection, { state: stored, reach });
    exchanged(before);
    await sealAhead();
  }

  async function sealAhead() {
    lastWords = await nextReport();
  }

  const reportIsDue = () =>
    connection.reach !== "relay" || Math.abs(Date.now() - reportedAt) >= REPORT_EVERY_MS;

  document.addEventListener("visibilitychange", () =>
    // The views have their last word first.
    document.hidden ? setTimeout(() => storing.then(tell)) : sync(reportIsDue()),
  );
  addEventListener("pagehide", () => lastWords && hurry(lastWords, connection.reach));
  addEventListener("online", () => sync());
  setInterval(() => !document.hidden && reportIsDue() && sync(), LOOK_EVERY_MS);
  return connection;
}
