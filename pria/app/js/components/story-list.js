/** A list of cards that can be acted on, and that holds the reader's place when it changes. */

import { fill, h } from "../dom.js";
import { age } from "../format.js";
import { bindKey } from "../keys.js";
import { queue } from "../queue.js";
import { storyCard } from "./card.js";
import { chooseMute } from "./mutes.js";
import { toast } from "./toast.js";

const REORDERING = ["like", "dislike", "clear", "mute", "unmute"];

/**
 * @param {(action: Action, card?: Card) => Promise<Card[]>} send  Gives the cards after an action.
 * @param {boolean} fictional  The demo's addresses lead nowhere, so they are not followed.
 */
export function storyList({ send, signal, fictional }) {
  const element = h("div", { class: "cards" });
  const inTurn = queue();
  let drawn = new Map();

  /**
   * The new order starts below the card that was acted on: a story that rose above it would never
   * be seen. Resolves to a function that sends the opposite action and restores the old order.
   */
  function act(action, card) {
    return inTurn(async () => {
      const ids = [...drawn.keys()];
      const held = REORDERING.includes(action.type) ? ids.slice(0, ids.indexOf(card?.id) + 1) : ids;
      show(await send(action, card), held, card?.id);
      return (type) => inTurn(async () => show(await send({ ...action, type }, card), ids));
    });
  }

  async function offerUndo(action, undoType, message, card) {
    const reverse = await act(action, card);
    toast(message, () => reverse(undoType));
  }

  const mark = (card, type, undoType, message) =>
    offerUndo({ type, id: card.id }, undoType, message, card);

  function judge(card, verdict, message) {
    if (card.verdict === verdict) return mark(card, "clear", verdict, "Mark removed.");
    return mark(card, verdict, card.verdict ?? "clear", message);
  }

  const actions = {
    open(card, event) {
      if (fictional) {
        event.preventDefault();
        toast("Counted as read. This story is fictional, so there is no page to open.");
      }
      return act({ type: "open", id: card.id }, card);
    },
    like: (card) => judge(card, "like", "You will see more like this."),
    dislike: (card) => judge(card, "dislike", "You will see less like this."),
    save: (card) =>
      card.saved
        ? mark(card, "unsave", "save", "No longer saved.")
        : mark(card, "save", "unsave", "Saved."),
    mute: (card) =>
      chooseMute(card, (mute) =>
        offerUndo({ type: "mute", ...mute }, "unmute", `Muted ${mute.value}.`, card),
      ),
  };

  /** Cards named in `held` come first, in that order. */
  function show(cards, held = [], anchorId = undefined) {
    const byId = new Map(cards.map((card) => [card.id, card]));
    const ids = new Set([...held.filter((id) => byId.has(id)), ...byId.keys()]);
    const restorePlace = held.length > 0 ? rememberPlace(element, anchorId) : null;
    drawn = new Map([...ids].map((id) => [id, drawing(byId.get(id))]));
    fill(
      element,
      [...drawn.values()].map(({ node }) => node),
    );
    restorePlace?.();
  }

  /** An unchanged card keeps its element, and with it any coverage that is unfolded. */
  function drawing(card) {
    const look = JSON.stringify({ ...card, score: 0, age: age(card.published) });
    const kept = drawn.get(card.id);
    return kept?.look === look ? kept : { look, node: storyCard(card, actions) };
  }

  bindCardKeys(element, signal);
  return {
    element,
    show,
    extend: (cards) => show(cards, [...drawn.keys()]),
    unmute: (mute) => offerUndo({ type: "unmute", ...mute }, "mute", `Unmuted ${mute.value}.`),
  };
}

/**
 * The card that was acted on stays where it is on the screen. If it leaves the list, the card
 * that now follows its predecessors takes its place and the focus.
 */
function rememberPlace(list, anchorId) {
  const cards = [...list.children];
  const visible = cards.filter(isOnScreen);
  const anchor = visible.find((card) => card.dataset.id === anchorId) ?? visible[0];
  if (!anchor) return null;
  const { top } = anchor.getBoundingClientRect();
  const hadFocus = list.contains(document.activeElement);
  return () => {
    const find = ({ dataset }) => list.querySelector(`[data-id="${CSS.escape(dataset.id)}"]`);
    const above = cards.slice(0, cards.indexOf(anchor)).map(find).findLast(Boolean);
    const heir = find(anchor) ?? above?.nextElementSibling ?? above ?? list.firstElementChild;
    if (!heir) return;
    if (scrollY > 0) scrollBy(0, heir.getBoundingClientRect().top - top);
    if (hadFocus && !list.contains(document.activeElement)) heir.focus({ preventScroll: true });
  };
}

function isOnScreen(card) {
  const { top, bottom } = card.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function bindCardKeys(list, signal) {
  const current = () => document.activeElement.closest(".card");
  const move = (sibling) => () => {
    const card = current() ? current()[sibling] : [...list.children].find(isOnScreen);
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
  };
  const press = (action) => () => current()?.querySelector(`[data-action="${action}"]`).click();
  bindKey("j", "Next story", move("nextElementSibling"), signal);
  bindKey("k", "Previous story", move("previousElementSibling"), signal);
  bindKey("o", "Open", press("open"), signal);
  bindKey("l", "Useful", press("like"), signal);
  bindKey("x", "Not useful", press("dislike"), signal);
  bindKey("s", "Save", press("save"), signal);
  bindKey("m", "Mute", press("mute"), signal);
}
