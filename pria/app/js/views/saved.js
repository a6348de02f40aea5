// @ts-check
import { empty, heading } from "../components/layout.js";
import { storyList } from "../components/story-list.js";
import { h } from "../dom.js";

/** @import { App } from "../types.js" */

/**
 * @param {HTMLElement} root
 * @param {App} app
 */
export async function render(root, app) {
  const { transport, events, signal } = app;
  const list = storyList(app, {
    async send(action, card) {
      await transport.act(action, 0, card);
      return list.cards();
    },
    gone: (card) => !card.saved && "No longer saved.",
    arrange: (cards, grid) =>
      cards.length > 0
        ? [h("h2", { class: "unseen" }, "Saved stories"), grid(cards)]
        : empty("Nothing saved", "A story that you save stays here after it has left the news."),
  });
  const load = () => list.inTurn(async () => list.update(await transport.saved()));
  root.append(heading("Saved"), list.element);
  events.addEventListener("digest", load, { signal });
  await load();
}
