// @ts-check
/** What each mark sets on its card. */

/** @import { Action, Card } from "./types.js" */

/** @type {Record<string, Partial<Card>>} */
export const MARKS = {
  open: { read: true },
  like: { verdict: "like" },
  dislike: { verdict: "dislike" },
  clear: { verdict: null },
  save: { saved: true },
  unsave: { saved: false },
};

/** @param {Action} action  Unlike a mute or a follow, a mark is about one card. */
export const isMark = (action) => action.type in MARKS;
