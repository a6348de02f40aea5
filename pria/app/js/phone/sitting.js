// @ts-check
/**
 * A sitting is one spell of reading. During it the edition holds still, and the cards seen in it
 * keep their places. After it they are gone, whether or not the laptop has heard.
 */

import { overlaid } from "./overlay.js";

/** @import { Action, Card, Digest } from "../types.js" */
/** @import { Event, Letter, Sitting, State } from "./types.js" */

const ENDS_AFTER_MS = 30 * 60_000;
// The stored edition is on screen for a moment before the morning's arrives. That is not reading.
const GLANCE_MS = 2000;

/** @param {Sitting | undefined} sitting */
const unlessOver = (sitting) =>
  sitting && Math.abs(Date.now() - sitting.at) < ENDS_AFTER_MS ? sitting : undefined;

/**
 * @param {Sitting | undefined} sitting
 * @param {Action} action
 * @returns {Sitting | undefined}
 */
export function sittingWith(sitting, action) {
  if (action.type !== "seen") return sitting;
  const current = unlessOver(sitting);
  const ids = action.cards.map((/** @type {Card} */ card) => card.id);
  const all = [...new Set([...(current?.ids ?? []), ...ids])];
  return { since: Date.now(), ...current, at: Date.now(), ids: all };
}

/**
 * @param {State} state
 * @param {Letter} next
 * @param {Event[]} settled  The events that `next` acknowledges.
 * @returns {Sitting | undefined}
 */
export function sittingAfter({ sitting, letter }, next, settled) {
  const current = unlessOver(sitting);
  const beingRead = current?.letter ?? letter;
  if (!current || !beingRead) return undefined;
  const isOther = beingRead.digest.edition !== next.digest.edition;
  if (isOther && Date.now() - current.since < GLANCE_MS) return undefined;
  const staysOpen = isOther && beingRead.forgettings === next.forgettings;
  return { ...current, letter: staysOpen ? overlaid(beingRead, settled) : undefined };
}

/**
 * The newest letter as the reader is to see it, with the edition that they are reading.
 * @param {State} state
 * @returns {Letter}
 */
export function inView({ letter, sitting, events }) {
  if (!letter) throw new Error("This phone is no longer paired.");
  const current = unlessOver(sitting);
  const newest = overlaid(letter, events);
  const { digest, threads, enclosures } = current?.letter
    ? overlaid(current.letter, events)
    : newest;
  const cards = digest.cards.filter(({ id, seen }) => !seen || current?.ids.includes(id));
  return {
    ...newest,
    threads: [...new Set([...newest.threads, ...threads])],
    enclosures: { ...enclosures, ...newest.enclosures },
    digest: {
      ...digest,
      cards,
      size: cards.filter(({ section }) => section !== "more").length,
      total: cards.length,
      newer: Boolean(current?.letter),
      mutes: newest.digest.mutes,
      follows: newest.digest.follows,
    },
  };
}
