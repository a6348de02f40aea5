// @ts-check
/** A thread's stories by day. It lies over the page, which so keeps its place. */

import { h } from "../dom.js";
import { counted, dayName } from "../format.js";
import { articleLink } from "./article-link.js";
import { coverageButton } from "./coverage.js";
import { openDialog } from "./dialog.js";
import { buttonRow } from "./layout.js";

/** @import { Card, Day, Followed, Transport } from "../types.js" */
/** @import { Opened } from "./article-link.js" */

const MAIN_STORIES_A_DAY = 4;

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

  /**
   * A great affair has dozens of stories a day, so all but the most covered are folded away.
   * @param {Day} day
   */
  function dayOf({ day, cards }) {
    const main = [...cards].sort((a, b) => b.outlets - a.outlets).slice(0, MAIN_STORIES_A_DAY);
    const isMain = (/** @type {Card} */ card) => main.includes(card) || card.id === cardId;
    const rest = cards.filter((card) => !isMain(card));
    return h(
      "div",
      { class: "timeline" },
      h("h3", { class: "rubric" }, dayName(new Date(`${day}T12:00`))),
      h("ol", {}, cards.filter(isMain).map(entry)),
      rest.length > 0 &&
        h("details", {}, h("summary", {}, `${rest.length} more`), h("ol", {}, rest.map(entry))),
    );
  }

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
    days.map(dayOf),
  );
}
