/** One story. `actions` has open, like, dislike, save and mute, each taking the card. */

import { h, link } from "../dom.js";
import { age, listed } from "../format.js";
import { openDialog } from "./dialog.js";
import { icon } from "./icon.js";
import { buttonRow } from "./layout.js";

export function storyCard(card, actions) {
  const focus = (name) => ({ "data-focus": `${name}-${card.id}`, "data-action": name });
  const button = (name, label, pressed) =>
    h(
      "button",
      {
        class: "quiet",
        title: label,
        "aria-pressed": pressed?.toString(),
        onclick: () => actions[name](card),
        ...focus(name),
      },
      icon(name),
      h("span", {}, label),
    );
  const opened = (event) => actions.open(card, event);
  return h(
    "article",
    {
      class: card.read ? "card read" : "card",
      tabindex: "-1",
      "data-id": card.id,
      "data-focus": card.id,
    },
    h(
      "p",
      { class: "byline" },
      h("span", { class: "source" }, card.source),
      h("time", { datetime: card.published }, age(card.published)),
      card.read && h("span", {}, "Read"),
    ),
    h("h2", { dir: "auto" }, articleLink(card, card.title, opened, focus("open"))),
    card.summary && h("p", { class: "summary", dir: "auto" }, card.summary),
    card.also.length > 0 && otherCoverage(card.also, opened),
    h("p", { class: "why" }, icon("reason"), h("span", {}, card.why)),
    h(
      "div",
      { class: "actions" },
      button("like", "Useful", card.verdict === "like"),
      button("dislike", "Not useful", card.verdict === "dislike"),
      button("save", "Save", card.saved),
      button("mute", "Mute"),
    ),
  );
}

function otherCoverage(also, opened) {
  const sources = [...new Set(also.map(({ source }) => source))];
  const named =
    sources.length > 3 ? [...sources.slice(0, 2), `${sources.length - 2} others`] : sources;
  const lines = also.map((other) =>
    h(
      "li",
      {},
      articleLink(other, other.title, opened),
      " ",
      h("span", { class: "detail" }, other.source),
    ),
  );
  return h(
    "details",
    { class: "also" },
    h("summary", {}, `Also in ${listed(named)}`),
    h("ul", {}, lines),
  );
}

/** Where no feed gave the article's own address, the reader chooses how to get there. */
function articleLink(article, text, opened, attributes) {
  if (article.direct || !article.via_google)
    return outwardLink(article.url, text, opened, attributes);
  const onclick = () => offerRoutes(article, opened);
  return h(
    "button",
    { class: "headline", "aria-haspopup": "dialog", onclick, ...attributes },
    text,
  );
}

function outwardLink(address, text, opened, attributes) {
  const onauxclick = (event) => event.button === 1 && opened(event);
  return link(address, { onclick: opened, onauxclick, ...attributes }, text);
}

function offerRoutes({ title, source, site, url, via_google }, opened) {
  function chosen(event) {
    dialog.close();
    opened(event);
  }
  const route = (address, label, consequence) =>
    h(
      "div",
      { class: "route" },
      buttonRow(outwardLink(address, label, chosen, { class: "button" })),
      h("p", { class: "detail" }, consequence),
    );
  // To DuckDuckGo, "!g" is an order to go to Google, and "\\" one to open the first result.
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
      route(url, `Go to ${source}`, "Look for the headline there. Nobody else is told."),
    route(search, "Search with DuckDuckGo", "DuckDuckGo sees the headline."),
    route(
      via_google,
      "Open through Google",
      "Straight to the article. Google sees that you opened it.",
    ),
  );
}
