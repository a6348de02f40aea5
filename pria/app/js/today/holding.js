// @ts-check
/** How a reply's cards join those on the page without moving what the reader has reached. */

/** @import { Card } from "../types.js" */

/** @type {Card["section"][]} */
const SECTIONS = ["top", "following", "picks", "more"];

/**
 * Cards up to `reached` keep their place and their words, and take only their marks and reason
 * from the reply. The reply's order starts below them: a story that rose above would never be seen.
 * @param {Card[]} shown
 * @param {Card[]} reply
 * @param {number} reached  How many of `shown` are on screen or above it.
 */
export function steadied(shown, reply, reached) {
  const held = withMarksOf(shown.slice(0, reached), reply);
  const ids = new Set(held.map(({ id }) => id));
  const floor = SECTIONS.indexOf(held.at(-1)?.section ?? "top");
  /** @param {Card} card */
  function isBelow({ section }) {
    // A card that left the top keeps its room there, so none is free for another.
    if (section === "top") return shown.slice(reached).some((card) => card.section === "top");
    return SECTIONS.indexOf(section) >= floor;
  }
  return [...held, ...reply.filter((card) => !ids.has(card.id) && isBelow(card))];
}

/**
 * @param {Card[]} shown
 * @param {Card[]} reply
 * @returns {Card[]}
 */
export function withMarksOf(shown, reply) {
  const latest = new Map(reply.map((card) => [card.id, card]));
  return shown.map((card) => {
    const { read, verdict, saved, why, thread } = latest.get(card.id) ?? card;
    return { ...card, read, verdict, saved, why, thread };
  });
}

/**
 * "Seen" tells what was seen before this visit, so it must not appear under the reader's eyes.
 * @param {Card[]} reply
 * @param {Card[]} shown
 */
export function seenAsBefore(reply, shown) {
  const before = new Map(shown.map(({ id, seen }) => [id, seen]));
  return reply.map((card) => ({ ...card, seen: before.get(card.id) ?? card.seen }));
}
