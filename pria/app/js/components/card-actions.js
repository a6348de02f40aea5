// @ts-check
/** What a reader can do with a card. Each says what happened, and can be undone. */

import { openCardSheet } from "./card-sheet.js";
import { hiding } from "./mutes.js";
import { openTimeline } from "./timeline.js";
import { toast } from "./toast.js";

/** @import { Action, Card, Followed, Mute, Transport } from "../types.js" */
/** @typedef {ReturnType<typeof cardActions>} CardActions */
/** @typedef {(action: Action, card?: Card) => Promise<unknown>} Act */

/**
 * Records that a link to one of a card's articles was followed.
 * @param {Act} act
 * @param {Transport} transport
 */
export function linkOpener(act, transport) {
  return (/** @type {Card} */ card) =>
    (/** @type {string | undefined} */ url, /** @type {Event | void} */ event) => {
      if (event && transport.fictional) {
        event.preventDefault();
        toast("Counted as read. This story is fictional, so there is no page to open.");
      }
      return act({ type: "open", id: card.id, version: card.version, url }, card);
    };
}

/**
 * @param {Act} act  Sends an action, and redraws the list.
 * @param {Transport} transport
 */
export function cardActions(act, transport) {
  const opener = linkOpener(act, transport);

  /**
   * @param {Action} action
   * @param {string} undoType
   * @param {string} message
   * @param {Card} [card]
   */
  async function offerUndo(action, undoType, message, card) {
    await act(action, card);
    toast(message, () => act({ ...action, type: undoType }, card));
  }

  /**
   * @param {Card} card
   * @param {string} type
   * @param {string} undoType
   * @param {string} message
   */
  const mark = (card, type, undoType, message) =>
    offerUndo({ type, id: card.id, version: card.version }, undoType, message, card);

  /**
   * @param {Card} card
   * @param {"like" | "dislike"} verdict
   * @param {string} message
   */
  function judge(card, verdict, message) {
    if (card.verdict === verdict) return mark(card, "clear", verdict, "Mark removed.");
    return mark(card, verdict, card.verdict ?? "clear", message);
  }

  /**
   * @param {Mute} muted
   * @param {Card} [card]
   */
  async function mute(muted, card) {
    await act({ type: "mute", ...muted }, card);
    const all = await transport.mutes?.().catch(() => null);
    const made = all?.find(({ kind, value }) => kind === muted.kind && value === muted.value);
    const count = made ? ` That ${hiding(made.hides)}.` : "";
    toast(`Muted ${muted.value}.${count}`, () => act({ type: "unmute", ...muted }, card));
  }

  /**
   * @param {Followed} followed
   * @param {string} title
   * @param {boolean} wanted
   * @param {Card} [card]
   */
  function follow(followed, title, wanted, card) {
    return wanted
      ? offerUndo({ type: "follow", ...followed }, "unfollow", `Following ${title}.`, card)
      : offerUndo(
          { type: "unfollow", ...followed },
          "follow",
          `No longer following ${title}.`,
          card,
        );
  }

  /** @param {Card} card */
  const timeline = (card) => openTimeline(card.id, transport, { opener, follow });

  const actions = {
    opener,
    mute,
    follow,
    timeline: transport.thread && timeline,
    added: transport.cardActions ?? [],
    /** @param {Mute} muted */
    unmute: (muted) => offerUndo({ type: "unmute", ...muted }, "mute", `Unmuted ${muted.value}.`),
    /** @param {Card} card */
    like: (card) => judge(card, "like", "You will see more like this."),
    /** @param {Card} card */
    dislike: (card) => judge(card, "dislike", "You will see less like this."),
    /** @param {Card} card */
    save: (card) =>
      card.saved
        ? mark(card, "unsave", "save", "No longer saved.")
        : mark(card, "save", "unsave", "Saved."),
    /** @type {(card: Card) => void} */
    more: (card) => openCardSheet(card, actions),
  };
  return actions;
}
