// @ts-check
/** A list of cards that can be acted on, and that holds the reader's place when it changes. */

import { fill, focusOn, h, keepingFocus } from "../dom.js";
import { MARKS } from "../marks.js";
import { queue } from "../queue.js";
import { cardActions } from "./card-actions.js";
import { bindCardKeys } from "./card-keys.js";
import { cardPictures } from "./card-picture.js";
import { storyCard } from "./card.js";
import { holdingPlace } from "./place.js";

/** @import { Child } from "../dom.js" */
/** @import { Action, App, Card } from "../types.js" */
/** @typedef {(cards: Card[]) => HTMLElement} Grid  Draws some of the list's cards. */

/**
 * @param {App} app
 * @param {object} options
 * @param {(action: Action, card?: Card) => Promise<Card[]>} options.send
 *   Gives the cards to show after an action. The list itself sets a mark on its card.
 * @param {(cards: Card[], grid: Grid) => Child} options.arrange  Lays out the whole list.
 * @param {(card: Card) => string | false} [options.gone]
 *   What to say in place of a card that no longer belongs. It keeps its room, so that nothing
 *   else slides under the pointer.
 * @param {() => Promise<Card[] | false>} [options.more]  Gives a longer list, if there is one.
 * @param {(node: HTMLElement, card: Card) => void} [options.drawn]  Told of each card's element.
 */
export function storyList({ transport, signal }, { send, arrange, gone, more, drawn }) {
  const element = h("div", { class: "stories" });
  const inTurn = queue();
  const picture = cardPictures(transport, signal);
  const actions = cardActions(act, transport);
  /** @type {Card[]} */
  let cards = [];
  /** @type {Map<string, {look: string, node: HTMLElement}>} */
  let drawings = new Map();

  /**
   * @param {Action} action
   * @param {Card} [card]
   */
  function act(action, card) {
    return inTurn(async () => {
      /** @type {Card[]} */
      const next = await send(action, card);
      const marked = (/** @type {Card} */ each) =>
        each.id === action.id ? { ...each, ...MARKS[action.type] } : each;
      update(next.map(marked), card?.id);
    });
  }

  /** @param {Card[]} next */
  function show(next) {
    cards = next;
    const lead = cards[0]?.section === "top" && cards[0];
    drawings = new Map(cards.map((card) => [card.id, drawing(card, card === lead)]));
    /** @type {Grid} */
    const grid = (some) => h("div", { class: "cards" }, some.map(nodeOf));
    keepingFocus(element, () => fill(element, arrange(cards, grid)));
  }

  /**
   * @param {Card[]} next
   * @param {string} [anchorId]
   */
  function update(next, anchorId) {
    holdingPlace(element, () => show(next), anchorId);
  }

  /** @param {Card} card */
  function nodeOf(card) {
    return drawings.get(card.id)?.node;
  }

  /**
   * @param {Card} card
   * @param {boolean} lead
   */
  function drawing(card, lead) {
    const look = JSON.stringify([{ ...card, score: 0 }, lead]);
    const kept = drawings.get(card.id);
    if (kept?.look === look) return kept;
    const farewell = gone?.(card);
    if (farewell) return { look, node: vacancy(card, farewell, kept?.node) };
    const node = storyCard(card, actions, { lead, picture: picture(card.picture) });
    drawn?.(node, card);
    return { look, node };
  }

  function extend() {
    return inTurn(async () => {
      const known = new Set(drawings.keys());
      const next = await more?.();
      if (!next) return;
      update(next);
      const first = next.find(({ id }) => !known.has(id));
      if (first) focusOn(nodeOf(first));
    });
  }

  bindCardKeys(element, signal, extend);
  return { element, actions, inTurn, show, update, extend, nodeOf, cards: () => cards };
}

/**
 * @param {Card} card
 * @param {string} text
 * @param {HTMLElement} [former]
 */
function vacancy({ id }, text, former) {
  const kind = former?.classList.contains("lead") ? "vacancy lead" : "vacancy";
  const node = h("p", { class: kind, tabindex: "-1", "data-id": id, "data-focus": id }, text);
  node.style.minHeight = `${former?.getBoundingClientRect().height ?? 0}px`;
  return node;
}
