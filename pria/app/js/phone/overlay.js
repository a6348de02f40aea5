// @ts-check
/** The laptop's last letter as it would be had the laptop already heard the waiting events. */

import { MARKS } from "../marks.js";
import { fold, withoutMuted } from "./mutes.js";

/** @import { Action, BlindItem, BlindRound, Card, Follow, Mute } from "../types.js" */
/** @import { Event, Letter } from "./types.js" */

/**
 * @param {Letter} stored
 * @param {Event[]} events
 * @returns {Letter}
 */
export function overlaid(stored, events) {
  const letter = whole(structuredClone(stored));
  const { digest, blind } = letter;
  /** @type {Mute[]} */
  const muted = [];
  for (const { action, at } of events) {
    if (action.type in MARKS) markStory(action, letter);
    else if (action.type === "seen") markSeen(action.cards, letter, at);
    else if (action.type.startsWith("blind_")) markBlind(action, blind.round);
    else if (action.type.endsWith("follow")) changeFollow(action, letter);
    else if (action.type.endsWith("mute"))
      for (const list of [digest.mutes, muted]) changeMute(action, list);
  }
  for (const tab of blind.round?.tabs ?? []) {
    tab.items = tab.items.filter((item) => withoutMuted([asCard(item, digest.cards)], muted)[0]);
  }
  const cards = withoutMuted(digest.cards, muted).filter(({ verdict }) => verdict !== "dislike");
  return {
    ...letter,
    digest: { ...digest, cards },
    saved: letter.saved.filter((card) => card.saved),
  };
}

/**
 * A letter stored by an earlier release lacks some fields.
 * @param {any} letter
 * @returns {Letter}
 */
function whole(letter) {
  const cards = letter.digest.cards.map((/** @type {Card} */ card) => wholeCard(card, "picks"));
  return {
    earlier: [],
    threads: [],
    enclosures: {},
    ...letter,
    saved: letter.saved.map((/** @type {Card} */ card) => wholeCard(card, null)),
    digest: { edition: letter.digest.made_at, away_days: 0, follows: [], ...letter.digest, cards },
  };
}

/**
 * @param {Partial<Card>} card
 * @param {Card["section"]} section
 */
function wholeCard(card, section) {
  const absent = { via_google: null, thread: null, picture: null, discussion: null, verdict: null };
  const unmarked = { read: false, saved: false, seen: false, update: false, previously: null };
  const alone = { also: [], entities: [], outlets: 1 + (card.also?.length ?? 0) };
  return /** @type {Card} */ ({ ...absent, ...unmarked, ...alone, section, version: 0, ...card });
}

/** @param {Letter} letter */
export const everyCard = ({ digest, saved, earlier, threads }) => [
  ...digest.cards,
  ...saved,
  ...earlier,
  ...threads.flatMap(({ days }) => days.flatMap(({ cards }) => cards)),
];

/**
 * @param {Action} action
 * @param {Letter} letter
 */
function markStory({ type, id, card: copy }, letter) {
  const isIt = (/** @type {Card} */ card) => card.id === id;
  const copies = everyCard(letter).filter(isIt);
  for (const card of copies) Object.assign(card, MARKS[type]);
  if (type !== "save" || letter.saved.some(isIt)) return;
  // The story may have left the edition while its saving was still on the way.
  const known = copies[0] ?? { site: "", published: new Date().toISOString(), ...copy, id };
  const card = { ...wholeCard(known, null), section: null, saved: true, why: "You saved this" };
  letter.saved.unshift(card);
}

/**
 * @param {{id: string, version: number}[]} seen
 * @param {Letter} letter
 * @param {number} at
 */
function markSeen(seen, { digest, earlier }, at) {
  for (const { id, version } of seen) {
    const card = digest.cards.find((each) => each.id === id);
    if (!card || card.seen || (card.update && card.version !== version)) continue;
    card.seen = true;
    const known = earlier.findIndex((each) => each.id === id);
    if (known >= 0) earlier.splice(known, 1);
    earlier.unshift({ ...card, section: null, seen_at: new Date(at).toISOString() });
  }
}

/**
 * @param {Action} action
 * @param {Letter} letter
 */
function changeFollow({ type, kind, value, alert = false }, letter) {
  const followed = type === "follow";
  const { follows } = letter.digest;
  const cards = everyCard(letter);
  const card = cards.find(({ id, thread }) => id === value || thread?.id === value);
  const thread = kind === "thread" ? card?.thread : null;
  /** @param {Follow} follow */
  const isIt = (follow) =>
    follow.kind === kind && (fold(follow.value) === fold(value) || follow.title === thread?.title);
  const title = follows.find(isIt)?.title ?? (kind === "thread" && (thread ?? card)?.title);
  letter.digest.follows = follows.filter((follow) => !isIt(follow));
  if (followed) letter.digest.follows.push({ kind, value, title: title || value, alert });
  for (const each of [...cards.map((other) => other.thread), ...letter.threads]) {
    if (each && each.id === thread?.id) each.followed = followed;
  }
}

/**
 * The blind test hides an item's site, by which a source is muted.
 * @param {BlindItem} item
 * @param {Card[]} cards
 */
function asCard({ title, source }, cards) {
  const site = cards.find((card) => card.source === source)?.site ?? "";
  return wholeCard({ title, source, site, summary: "", why: "" }, null);
}

/**
 * @param {Action} action
 * @param {BlindRound | null} round
 */
function markBlind({ test, tab: finished, id, useful }, round) {
  if (!round || round.id !== test) return;
  for (const tab of round.tabs) {
    if (tab.name === finished) tab.done = true;
    for (const item of tab.items) if (item.id === id) item.useful = useful;
  }
}

/**
 * @param {Action} action
 * @param {Mute[]} mutes
 */
function changeMute({ type, kind, value }, mutes) {
  const at = mutes.findIndex((mute) => mute.kind === kind && fold(mute.value) === fold(value));
  if (at >= 0) mutes.splice(at, 1);
  if (type === "mute") mutes.push({ kind, value });
}
