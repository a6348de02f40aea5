// @ts-check
/** A thread's stories by day. It lies over the page, which so keeps its place. */

import { h } from "../dom.js";
import { counted, dayName } from "../format.js";
import { articleLink } from "./article-link.js";
import { coverageButton } from "./coverage.js";
import { openDialog } from "./dialog.js";
import { buttonRow } from "./layout.js";

/** @import { Card, Followed, Transport } from "../types.js" */
/** @import { Opened } from "./article-link.js" */

/**
 * @param {string} cardId  Any card of the thread.
 * @param {Transport} transport
 * @param {object} actions
 * @param {(card: Card) => Opened} actions.opener
 * @param {(thread: Followed, title: string, wanted: boolean) => unknown} actions.follow
 */
export async function openTimeline(cardId, transport, { opener, follow }) {
  const timeline = await transport.thread?.(cardId);
  if (!timeline) throw new Error("This thread is no longer in the news.");
  const { title, followed, days } = timeline;

  /** @param {Card} card */
  const entry = (card) =>
    h(
      "li",
      { class: card.read && "read", "aria-current": card.id === cardId && "true" },
      articleLink(card, opener(card), { dir: "auto" }),
      h(
        "p",
        { class: "byline" },
        h("span", { class: "source" }, card.source),
        card.read && h("span", {}, "Read"),
        coverageButton(card, opener(card)),
      ),
    );
  function onclick() {
    dialog.close();
    return follow({ kind: "thread", value: cardId }, title, !followed);
  }
  const stories = days.flatMap(({ cards }) => cards).length;
  const span = `${counted(stories, "story", "stories")} over ${counted(days.length, "day")}`;
  const dialog = openDialog(
    title,
    buttonRow(
      h("button", { onclick }, followed ? "Stop following" : "Follow this thread"),
      h("p", { class: "detail" }, span),
    ),
    days.map(({ day, cards }) =>
      h(
        "div",
        { class: "timeline" },
        h("h3", { class: "rubric" }, dayName(new Date(`${day}T12:00`))),
        h("ol", {}, cards.map(entry)),
      ),
    ),
  );
}
