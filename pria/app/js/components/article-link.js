// @ts-check
/** The way from a headline to its article. */

import { h, link } from "../dom.js";
import { openDialog } from "./dialog.js";
import { buttonRow } from "./layout.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Article } from "../types.js" */
/** @typedef {(url: string, event: Event) => unknown} Opened  Told of the link that was followed. */

/**
 * Where no feed gave the article's own address, the reader chooses how to get there.
 * @param {Article} article
 * @param {Opened} opened
 * @param {Attributes} [attributes]
 */
export function articleLink(article, opened, attributes) {
  const { title, url, direct, via_google } = article;
  if (direct) return countedLink(url, title, opened, attributes);
  if (!via_google) return link(url, attributes, title);
  const onclick = () => offerRoutes(article, via_google, opened);
  const button = { class: "headline", "aria-haspopup": "dialog", onclick, ...attributes };
  return h("button", button, title);
}

/**
 * @param {string} url
 * @param {string} text
 * @param {Opened} opened
 * @param {Attributes} [attributes]
 */
function countedLink(url, text, opened, attributes) {
  /** @param {MouseEvent} event */
  const onclick = (event) => event.button <= 1 && opened(url, event);
  return link(url, { onclick, onauxclick: onclick, ...attributes }, text);
}

/**
 * Only Google's route is sure to reach the article, so only that one counts as reading it.
 * @param {Article} article
 * @param {string} viaGoogle
 * @param {Opened} opened
 */
function offerRoutes({ title, source, site, url }, viaGoogle, opened) {
  /**
   * @param {HTMLElement} way
   * @param {string} consequence
   */
  function route(way, consequence) {
    way.classList.add("button");
    way.addEventListener("click", () => dialog.close());
    return h("div", { class: "route" }, buttonRow(way), h("p", { class: "detail" }, consequence));
  }
  // To DuckDuckGo, "!g" is an order to go to Google, and "\" one to open the first result.
  const words = `${title} ${source}`.replace(/[!\\]/g, " ");
  const search = `https://duckduckgo.com/?${new URLSearchParams({ q: words })}`;
  const dialog = openDialog(
    "Ways to this story",
    h(
      "p",
      {},
      "Only Google News listed ",
      h("cite", {}, title),
      ", and it hides the article’s own address.",
    ),
    site !== "" &&
      route(link(url, {}, `Go to ${source}`), "Look for the headline there. Nobody else is told."),
    route(link(search, {}, "Search with DuckDuckGo"), "DuckDuckGo sees the headline."),
    route(
      countedLink(viaGoogle, "Open through Google", opened),
      "Straight to the article. Google sees that you opened it.",
    ),
  );
}
