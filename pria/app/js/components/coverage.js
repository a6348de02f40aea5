// @ts-check
/** The other articles of a story. */

import { h } from "../dom.js";
import { counted } from "../format.js";
import { articleLink } from "./article-link.js";
import { openDialog } from "./dialog.js";

/** @import { Article, Card } from "../types.js" */
/** @import { Opened } from "./article-link.js" */

const MAX_NAMED = 6;

/**
 * Names the outlets at a glance, and opens all the coverage.
 * @param {Card} card
 * @param {Opened} opened
 */
export function coverageButton(card, opened) {
  if (card.also.length === 0) return null;
  const names = otherOutlets(card).map(({ source }) => source);
  const count = card.outlets > 1 ? `${card.outlets} outlets` : `${card.also.length + 1} articles`;
  const label = [
    h("b", {}, count),
    " ",
    names.length > 0 && `also ${names.slice(0, MAX_NAMED).join(", ")}`,
  ];
  const onclick = () =>
    openDialog(
      "Full coverage",
      h(
        "p",
        { class: "detail" },
        `${counted(card.also.length + 1, "article")} from ${counted(card.outlets, "outlet")}`,
      ),
      articleList([card, ...card.also], opened),
    );
  const focus = { "data-action": "coverage", "data-focus": `coverage-${card.id}` };
  return h(
    "button",
    { class: "plain outlets", "aria-haspopup": "dialog", onclick, ...focus },
    label,
  );
}

/**
 * One article from each outlet but the card's own. Those known only by their address come last.
 * @param {Card} card
 */
export function otherOutlets({ also, source, site }) {
  const met = new Set([site || source]);
  const isFirst = (/** @type {string} */ outlet) => !met.has(outlet) && met.add(outlet);
  return also
    .filter((other) => other.source !== source && isFirst(other.site || other.source))
    .sort((a, b) => Number(a.site.endsWith(a.source)) - Number(b.site.endsWith(b.source)));
}

/**
 * @param {Article[]} articles
 * @param {Opened} opened
 */
export function articleList(articles, opened) {
  const lines = articles.map((article) =>
    h(
      "li",
      {},
      h("span", { class: "source" }, article.source),
      articleLink(article, opened, { dir: "auto" }),
    ),
  );
  return h("ul", { class: "articles" }, lines);
}
