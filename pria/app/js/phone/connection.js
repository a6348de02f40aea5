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
  let [reportedAt, attempts, lastSettled] = [0, 0, 0];
  // Kept apart, since recording an action can pick up a letter before its exchange is over.
  let lastTold = state;
  /** @type {Promise<unknown>} */
  let storing = Promise.resolve();
  /** @type {Report | null} Sealed ahead, since a page that is closing cannot wait for anything. */
  let lastWords = null;

  /** @type {Connection} */
  const connection = { state, reach: null, sync, record };

  /** @returns {Promise<void>} */
  async function sync(withReport = true) {
    const before = connection.state;
    const reach = await settle(exchange(withReport), withReport);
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
    const report = await sealAhead();
    if (!report) return;
    const reach = await settle(hurry(report, connection.reach), true);
    if (reach === "laptop" && !document.hidden) await sync(false);
  }

  /**
   * @param {Promise<Reach>} attempt
   * @param {boolean} withReport
   */
  async function settle(attempt, withReport) {
    const turn = ++attempts;
    const reach = await attempt;
    if (withReport && isThrough(reach)) reportedAt = Date.now();
    connection.state = await read();
    const before = lastTold;
    lastTold = connection.state;
    // One that hung in a dead spot must not undo what a later one has found.
    if (turn > lastSettled) [lastSettled, connection.reach] = [turn, reach];
    exchanged(before);
    await sealAhead();
    return reach;
  }

  async function sealAhead() {
    const report = await nextReport();
    if (!report || report.link.sent > (lastWords?.link.sent ?? 0)) lastWords = report;
    return report;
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
