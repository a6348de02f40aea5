/** A list of cards that can be acted on, and that holds the reader's place when it changes. */

import { fill, h } from "../dom.js";
import { bindKey } from "../keys.js";
import { storyCard } from "./card.js";
import { chooseMute } from "./mutes.js";
import { toast } from "./toast.js";

/**
 * @param {(action: Action, card?: Card) => Promise<void>} send  Applies an action, then calls `show`.
 * @param {boolean} fictional  The demo's addresses lead nowhere, so they are not followed.
 */
export function storyList({ send, signal, fictional }) {
  const element = h("div", { class: "cards" });
  let drawn = new Map();
  let anchorId;
  let queue = Promise.resolve();

  /** One at a time, so that an early reply cannot overwrite a later one. */
  function act(action, card) {
    const sent = queue.then(() => {
      anchorId = card?.id;
      return send(action, card);
    });
    queue = sent.catch(() => {});
    return sent;
  }

  async function mark(card, type, undoType, message) {
    await act({ type, id: card.id }, card);
    toast(message, () => act({ type: undoType, id: card.id }, card));
  }

  async function changeMute(type, undoType, message, { kind, value }, card) {
    await act({ type, kind, value }, card);
    toast(`${message} ${value}.`, () => act({ type: undoType, kind, value }, card));
  }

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
    mute: (card) => chooseMute(card, (mute) => changeMute("mute", "unmute", "Muted", mute, card)),
  };

  function show(cards) {
    const restorePlace = rememberPlace(element, anchorId);
    const before = drawn;
    drawn = new Map(
      cards.map((card) => {
        const look = JSON.stringify({ ...card, score: 0 });
        const kept = before.get(card.id);
        return [card.id, kept?.look === look ? kept : { look, node: storyCard(card, actions) }];
      }),
    );
    fill(
      element,
      [...drawn.values()].map(({ node }) => node),
    );
    restorePlace();
    anchorId = undefined;
  }

  bindCardKeys(element, signal);
  return { element, show, unmute: (mute) => changeMute("unmute", "mute", "Unmuted", mute) };
}

/**
 * The card that was acted on stays where it is on the screen. If it leaves the list, the one that
 * takes its turn takes its place and the focus.
 */
function rememberPlace(list, anchorId) {
  const cards = [...list.children];
  const anchor =
    cards.find((card) => card.dataset.id === anchorId && isOnScreen(card)) ??
    cards.find(isOnScreen);
  if (!anchor) return () => {};
  const { top } = anchor.getBoundingClientRect();
  const hadFocus = list.contains(document.activeElement);
  return () => {
    const now = [...list.children];
    const same = anchor.dataset.id === anchorId && now.find((card) => card.dataset.id === anchorId);
    const heir = same || now[cards.indexOf(anchor)] || now.at(-1);
    if (!heir) return;
    scrollBy(0, heir.getBoundingClientRect().top - top);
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
