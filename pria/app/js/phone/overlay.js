/** The laptop's last letter as it would be had the laptop already heard the waiting events. */

import { fold, withoutMuted } from "./mutes.js";

const MARKS = {
  open: { read: true },
  like: { verdict: "like" },
  dislike: { verdict: "dislike" },
  clear: { verdict: null },
  save: { saved: true },
  unsave: { saved: false },
};

export function overlaid(letter, events) {
  const { digest, saved, blind } = structuredClone(letter);
  const muted = [];
  for (const { action } of events) {
    if (action.type in MARKS) markStory(action, digest.cards, saved);
    else if (action.type === "blind_mark") markBlind(action, blind.round);
    else if (action.type.endsWith("mute"))
      [digest.mutes, muted].forEach((list) => changeMute(action, list));
  }
  const cards = withoutMuted(digest.cards, muted);
  for (const tab of blind.round?.tabs ?? []) {
    tab.items = tab.items.filter(
      (item) => withoutMuted([asCard(item, digest.cards)], muted).length > 0,
    );
  }
  return {
    digest: { ...digest, cards, total: cards.length },
    saved: withoutMuted(
      saved.filter((card) => card.saved),
      muted,
    ),
    blind,
  };
}

function markStory({ type, id, card: copy }, cards, saved) {
  const isIt = (card) => card.id === id;
  if (type === "save" && !saved.some(isIt)) {
    saved.unshift({ ...(cards.find(isIt) ?? expired(id, copy)), why: "You saved this" });
  }
  for (const card of [...cards, ...saved].filter(isIt)) Object.assign(card, MARKS[type]);
}

/** A story that left the digest while its saving was still on the way. */
function expired(id, copy) {
  const blank = { site: "", via_google: null, also: [], entities: [], read: false, verdict: null };
  return { ...blank, ...copy, id, published: new Date().toISOString() };
}

/** The blind test hides an item's site, by which a source is muted. */
function asCard({ title, source }, cards) {
  const site = cards.find((card) => card.source === source)?.site ?? "";
  return { title, source, site, summary: "", why: "", entities: [], also: [] };
}

function markBlind({ test, id, useful }, round) {
  if (round?.id !== test) return;
  for (const item of round.tabs.flatMap((tab) => tab.items)) {
    if (item.id === id) item.useful = useful;
  }
}

function changeMute({ type, kind, value }, mutes) {
  const at = mutes.findIndex((mute) => mute.kind === kind && fold(mute.value) === fold(value));
  if (at >= 0) mutes.splice(at, 1);
  if (type === "mute") mutes.push({ kind, value });
}
