// @ts-check
/** Holds the reader's place while a page changes, in browsers without scroll anchoring too. */

import { focusOn } from "../dom.js";

/** @param {Element} element */
export function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * The cards of a list, and what stands in for those that have left it.
 * @param {Element} list
 * @returns {HTMLElement[]}
 */
function placesIn(list) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll("[data-id]"))];
}

/**
 * The card named, or else the first on screen, stays where it is on the screen through `change`.
 * If it leaves the list, the next card that stays takes its place and the focus.
 * @param {Element} list
 * @param {() => void} change
 * @param {string} [anchorId]
 */
export function holdingPlace(list, change, anchorId) {
  const cards = placesIn(list);
  const visible = cards.filter(isOnScreen);
  const anchor = visible.find((card) => card.dataset.id === anchorId) ?? visible[0];
  if (!anchor) return change();
  const { top } = anchor.getBoundingClientRect();
  const hadFocus = list.contains(document.activeElement);
  change();
  const now = new Map(placesIn(list).map((card) => [card.dataset.id, card]));
  const heirs = cards.slice(cards.indexOf(anchor)).map((card) => now.get(card.dataset.id));
  const heir = heirs.find(Boolean);
  if (heir && scrollY > 0) scrollBy(0, heir.getBoundingClientRect().top - top);
  if (hadFocus && !list.contains(document.activeElement)) focusOn(heir);
}
