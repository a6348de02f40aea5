// @ts-check
/** The ways in which a phone speaks to its laptop. */

import { QUESTION, seal, unseal } from "./envelope.js";
import { mailbox } from "./mailbox.js";
import { morningWish } from "./morning.js";
import { accept, sealReport, takeCounter } from "./queue.js";
import { byAnyRoute, routes } from "./routes.js";
import { read } from "./storage.js";

/** @import { Bytes, Link, Reach, Route } from "./types.js" */

/** @typedef {{link: Link, envelope: Bytes}} Report */

// For a laptop that was away last time, and probably still is.
const SHORT_HEAD_START_MS = 300;

export const nextReport = async () => sealReport(await morningWish());

/**
 * Take any letter that waits. A report goes first whether or not anything was done, so that its
 * going tells nothing.
 * @returns {Promise<Reach>}
 */
export async function exchange(withReport = true) {
  const report = withReport ? await nextReport() : null;
  const { link } = report ?? (await read());
  if (!link) return "unreachable";
  const { channel, relay, via } = link;
  /** @param {Route} route */
  async function attempt(route) {
    const box = mailbox(route, channel);
    const delivered = report && box.deliver(report.envelope);
    // Only the laptop itself can answer this very report.
    if (route.name === "laptop") await delivered;
    const collected = await box.collect((envelope) => accept(channel, envelope, route.name));
    return delivered ?? collected;
  }
  return byAnyRoute(routes(relay), attempt, via === "relay" ? SHORT_HEAD_START_MS : undefined);
}

/**
 * Send a report that cannot wait for a route to time out, since the app may be closed any moment.
 * @param {Report} report
 * @param {Reach | null} last  How the last exchange went, if there has been one.
 */
export function hurry({ link, envelope }, last) {
  const candidates = routes(link.relay);
  if ((last ?? link.via) !== "laptop") candidates.reverse();
  return byAnyRoute(candidates, (route) => mailbox(route, link.channel).deliver(envelope, true));
}

/**
 * @param {object} question
 * @returns {Promise<any>}  The laptop's answer, or undefined if it is out of reach.
 */
export async function ask(question) {
  const [laptop] = routes(null);
  const link = laptop && (await takeCounter()).link;
  if (!link) return undefined;
  const sealed = await seal(link.channel, link.sent, question, QUESTION);
  if (!sealed) throw new Error("That is too long to send.");
  const envelope = await mailbox(laptop, link.channel).ask(sealed);
  const reply = envelope && (await unseal(link.channel, envelope, QUESTION));
  if (reply?.counter !== link.sent) return undefined;
  if (reply.letter.error) throw new Error(reply.letter.error);
  return reply.letter.answer;
}
