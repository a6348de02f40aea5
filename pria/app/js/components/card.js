// @ts-check
/** One story, as every list shows it. */

import { h, link } from "../dom.js";
import { age, shortAge } from "../format.js";
import { articleLink } from "./article-link.js";
import { articleList, coverageButton, otherOutlets } from "./coverage.js";
import { icon } from "./icon.js";

/** @import { Card, CardAction } from "../types.js" */
/** @import { Opened } from "./article-link.js" */
/** @import { CardActions } from "./card-actions.js" */

const HEADLINES_UNDER_LEAD = 3;

/**
 * @param {Card} card
 * @param {CardActions} actions
 * @param {{lead: boolean, picture: HTMLElement | null}} look
 */
export function storyCard(card, actions, { lead, picture }) {
  const opened = actions.opener(card);
  const others = lead ? otherOutlets(card).slice(0, HEADLINES_UNDER_LEAD) : [];
  const links = [
    coverageButton(card, opened),
    timelineButton(card, actions),
    card.discussion && link(card.discussion, {}, "Comments"),
  ].filter(Boolean);
  return h(
    "article",
    {
      class: ["card", lead && "lead", card.read && "read"].filter(Boolean).join(" "),
      tabindex: "-1",
      "data-id": card.id,
      "data-focus": card.id,
    },
    lead && picture,
    h("div", { class: "text" }, !lead && picture, words(card, opened)),
    links.length > 0 && h("p", { class: "further" }, links),
    h("div", { class: "foot" }, byline(card), controls(card, actions)),
    others.length > 0 && articleList(others, opened),
  );
}

/**
 * @param {Card} card
 * @param {Opened} opened
 */
function words(card, opened) {
  // The coverage already says why a main event is here.
  const hasReason = card.section !== null && card.section !== "top";
  return [
    h(
      "h3",
      { dir: "auto" },
      card.update && [h("span", { class: "update" }, "Update"), " "],
      articleLink(card, opened, named("open", card)),
    ),
    card.previously && h("p", { class: "previously" }, "Before: ", h("bdi", {}, card.previously)),
    card.summary && h("p", { class: "summary", dir: "auto" }, card.summary),
    hasReason && h("p", { class: "why" }, icon("reason"), h("span", {}, card.why)),
  ];
}

/** @param {Card} card */
function byline({ source, published, read, seen, section }) {
  return h(
    "p",
    { class: "byline" },
    h("span", { class: "source" }, source),
    h("time", { datetime: published, title: age(published) }, shortAge(published)),
    read ? h("span", {}, "Read") : seen && section && h("span", {}, "Seen"),
  );
}

/**
 * @param {Card} card
 * @param {CardActions} actions
 */
function timelineButton(card, { timeline }) {
  if (!card.thread || !timeline) return null;
  const onclick = () => timeline(card);
  const button = { class: "plain", "aria-haspopup": "dialog", onclick, ...named("timeline", card) };
  return h("button", button, "Timeline");
}

/**
 * @param {Card} card
 * @param {CardActions} actions
 */
function controls(card, actions) {
  /**
   * @param {string} name
   * @param {string} label
   * @param {(card: Card) => unknown} run
   * @param {boolean} [pressed]
   */
  function button(name, label, run, pressed, symbol = name) {
    const onclick = () => run(card);
    const state = { "aria-label": label, title: label, "aria-pressed": pressed?.toString() };
    return h("button", { class: "quiet", onclick, ...state, ...named(name, card) }, icon(symbol));
  }
  /** @param {CardAction} action */
  function added({ name, label, icon, run, pressed }) {
    return button(name, label, () => run(card, actions.opener(card)), pressed?.(card), icon);
  }
  return h(
    "div",
    { class: "actions" },
    actions.added.filter(({ offered }) => offered(card)).map(added),
    button("like", "Useful", actions.like, card.verdict === "like"),
    button("dislike", "Not useful", actions.dislike, card.verdict === "dislike"),
    button("save", "Save", actions.save, card.saved),
    button("more", "Follow or mute", actions.more),
  );
}

/**
 * How the keyboard finds a control, and how it gets the focus back after a redraw.
 * @param {string} name
 * @param {Card} card
 */
function named(name, card) {
  return { "data-action": name, "data-focus": `${name}-${card.id}` };
}
