// @ts-check
import { empty, heading } from "../components/layout.js";
import { storyList } from "../components/story-list.js";
import { h } from "../dom.js";
import { dayName } from "../format.js";
import { isMark } from "../marks.js";

/** @import { App, Card } from "../types.js" */
/** @import { Grid } from "../components/story-list.js" */

/**
 * @param {HTMLElement} root
 * @param {App} app
 */
export async function render(root, app) {
  const { transport, events, signal } = app;
  const earlier = async () => (await transport.earlier?.()) ?? [];
  const list = storyList(app, {
    async send(action, card) {
      await transport.act(action, 0, card);
      return isMark(action) ? list.cards() : earlier();
    },
    arrange: (cards, grid) =>
      cards.length > 0
        ? byDay(cards, grid)
        : empty("Nothing yet", "A story that has been on your screen can be found again here."),
  });
  const load = () => list.inTurn(async () => list.update(await earlier()));
  root.append(heading("Earlier", "What you have seen, latest first."), list.element);
  events.addEventListener("digest", load, { signal });
  await load();
}

/**
 * @param {Card[]} cards
 * @param {Grid} grid
 */
function byDay(cards, grid) {
  /** @param {Card} card */
  const dayOf = (card) => dayName(new Date(card.seen_at ?? card.published));
  return [...new Set(cards.map(dayOf))].map((day) =>
    h(
      "section",
      { class: "part" },
      h("h2", { class: "rubric" }, day),
      grid(cards.filter((card) => dayOf(card) === day)),
    ),
  );
}
