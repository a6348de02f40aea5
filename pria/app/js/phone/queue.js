// @ts-check
/** The protocol's bookkeeping: what to report to the laptop, and which letters to believe. */

import { seal, unseal } from "./envelope.js";
import { outcomesAfter } from "./outcomes.js";
import { sittingAfter, sittingWith } from "./sitting.js";
import { change, ERASED } from "./storage.js";

/** @import { Action } from "../types.js" */
/** @import { Bytes, Channel, Letter, Route, State } from "./types.js" */

const MAX_EVENTS_IN_REPORT = 1000;
const MAX_ACTION_LENGTH = 10_000;

/**
 * Never below the clock, so that a phone restored from a backup does not count again.
 * @param {number} last
 */
const after = (last) => Math.max(last + 1, Date.now());

export const takeCounter = () =>
  change(({ link }) => link && { link: { ...link, sent: after(link.sent) } });

/** @param {Action} action */
export function enqueue(action) {
  // Any one event fits an envelope, so none can block the queue.
  if (JSON.stringify(action).length > MAX_ACTION_LENGTH)
    throw new Error("That is too long to send.");
  return change(({ link, letter, events, sitting }) => {
    if (!link) return undefined;
    const number = after(link.lastEvent);
    return {
      link: { ...link, lastEvent: number },
      events: [...events, { number, at: Date.now(), forgettings: letter?.forgettings, action }],
      sitting: sittingWith(sitting, action),
    };
  });
}

/**
 * The waiting events, sealed: all of them, or else the oldest that fit. Null if not paired.
 * @param {object | null} morning
 */
export async function sealReport(morning) {
  const { link, events, holds } = await takeCounter();
  if (!link) return null;
  let count = Math.min(events.length, MAX_EVENTS_IN_REPORT);
  for (; ; count = Math.floor(count * 0.8)) {
    const report = { version: 2, seen: link.seen, events: events.slice(0, count), morning, holds };
    const envelope = await seal(link.channel, link.sent, report);
    if (envelope) return { link, envelope };
  }
}

/**
 * Take in an envelope. It changes nothing unless it is this phone's, whole, and the newest yet.
 * The first letter on a pending channel proves that the laptop holds the same keys, and pairs.
 * @param {Channel} channel
 * @param {Bytes} envelope
 * @param {Route["name"]} via
 */
export async function accept(channel, envelope, via) {
  const opened = await unseal(channel, envelope);
  if (!opened) return;
  const { enclosed = {}, ...letter } = opened.letter;
  await change((state) => {
    const isWelcome = state.pending?.channel.mailbox === channel.mailbox;
    const link = isWelcome ? { channel, relay: null, sent: 0, seen: 0, lastEvent: 0 } : state.link;
    if (link?.channel.mailbox !== channel.mailbox) return undefined;
    // A farewell is final, so its age does not matter.
    if (letter.revoked) return ERASED;
    if (opened.counter <= link.seen) return undefined;
    const lastEvent = Math.max(link.lastEvent, letter.acknowledged);
    return {
      ...stateAfter(state, letter, Object.keys(enclosed)),
      link: { ...link, seen: opened.counter, relay: letter.relay, lastEvent, via },
      pending: undefined,
    };
  }, enclosed);
}

/**
 * @param {State} state
 * @param {Letter} letter
 * @param {string[]} arrived  The stamps of the enclosures that came with it.
 */
function stateAfter(state, letter, arrived) {
  const settled = state.events.filter(({ number }) => number <= letter.acknowledged);
  const sitting = sittingAfter(state, letter, settled);
  const wanted = new Set([letter, sitting?.letter].flatMap(stampsIn));
  return {
    letter,
    sitting,
    events: state.events.slice(settled.length),
    outcomes: outcomesAfter(state, letter, settled),
    holds: [...new Set([...state.holds, ...arrived])].filter((stamp) => wanted.has(stamp)),
  };
}

/** @param {Letter | undefined} letter */
export const stampsIn = (letter) => Object.values(letter?.enclosures ?? {});
