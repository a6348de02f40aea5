// @ts-check
/** The edition laid out: its sections, its end, and what lies past the end. */

import { buttonRow } from "../components/layout.js";
import { busyButton } from "../components/progress.js";
import { h } from "../dom.js";
import { counted } from "../format.js";

/** @import { Grid } from "../components/story-list.js" */
/** @import { Card, Digest, Section } from "../types.js" */

/**
 * @param {Card[]} cards
 * @param {Grid} grid
 * @param {Digest} digest
 * @param {object} ways
 * @param {() => Promise<unknown>} ways.done  Puts the edition away.
 * @param {(() => Promise<unknown>) | false} ways.more
 * @param {boolean} ways.earlier  Whether there is such a view.
 */
export function frontPage(cards, grid, { away_days, personalised }, { done, more, earlier }) {
  /**
   * @param {Section} name
   * @param {string} title
   */
  function section(name, title) {
    const some = cards.filter((card) => card.section === name);
    const rubric = h("h2", { class: "rubric" }, title);
    return some.length > 0 && h("section", { class: `part ${name}` }, rubric, grid(some));
  }

  const size = cards.filter((card) => card.section !== "more").length;
  const hasGoneOn = cards.length > size;
  const moreButton = more && busyButton("More stories", more);
  const end = h(
    "section",
    { class: "end", tabindex: "-1", "data-focus": "end" },
    h("h2", {}, "You are up to date"),
    h(
      "p",
      {},
      size > 0
        ? `That is the whole edition: ${counted(size, "story", "stories")}.`
        : "Nothing new has come in since you last looked.",
    ),
    buttonRow(
      size > 0 && busyButton("Done for now", done),
      !hasGoneOn && moreButton,
      earlier && h("a", { class: "button", href: "#/earlier" }, "Seen earlier"),
    ),
  );
  return [
    section("top", away_days >= 2 ? `The best of the last ${away_days} days` : "Top stories"),
    section("following", "Following"),
    section("picks", personalised ? "Picked for you" : "Also in the news"),
    end,
    section("more", "More stories"),
    hasGoneOn && moreButton && h("div", { class: "onward" }, moreButton),
  ];
}
