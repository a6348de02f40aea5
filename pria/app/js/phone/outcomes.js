// @ts-check
/** What became of the things that were done on this phone. */

/** @import { Event, Letter, Outcome, State } from "./types.js" */

const KEPT = 20;

/** @type {Record<string, string>} */
const NAMES = {
  share: "A link",
  blind_mark: "A blind-test mark",
  blind_done: "Finishing a blind-test list",
  like: "A like",
  dislike: "A dislike",
  save: "A save",
  mute: "A mute",
  follow: "A follow",
};

/** @param {Outcome} outcome */
export const nameOf = ({ title, type }) => title || (NAMES[type] ?? "An action");

/**
 * @param {State} state
 * @param {Letter} letter
 * @param {Event[]} settled  The events that the letter acknowledges.
 * @returns {Outcome[]}
 */
export function outcomesAfter({ letter: last, outcomes }, letter, settled) {
  const fresh = settled.flatMap(({ number, action: { type, title, url } }) => {
    const refusal = letter.refused?.find((each) => each.number === number)?.reason ?? null;
    // The address of a refused link may be private, so it is not kept.
    if (refusal) return { number, type, title: "", refusal };
    return type === "share" ? { number, type, title: title || url, refusal } : [];
  });
  const all = [...fresh.reverse(), ...outcomes].slice(0, KEPT);
  // Any link that was added may be what has been forgotten.
  return last?.forgettings === letter.forgettings ? all : all.filter(({ refusal }) => refusal);
}
