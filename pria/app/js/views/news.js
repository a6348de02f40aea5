// @ts-check
/** Everything in the pool, by subject, by feed or by its words. */

import { empty, heading } from "../components/layout.js";
import { busyButton } from "../components/progress.js";
import { storyList } from "../components/story-list.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { isMark } from "../marks.js";
import { query } from "../news-query.js";

/** @import { Card, Follow, Followed, LaptopApp } from "../types.js" */
/** @typedef {{id: string, title: string, stories: number}} Feed */
/** @typedef {{name: string, stories: number, feeds: Feed[]}} Subject */

const PAGE = 36;
const TYPING_MS = 250;

/**
 * @param {HTMLElement} root
 * @param {LaptopApp} app
 */
export async function render(root, app) {
  const { transport, signal } = app;
  const { api } = transport;
  /** @type {[Subject[], Follow[]]} */
  const [subjects, followed] = await Promise.all([api.get("news/subjects"), api.get("follows")]);
  if (signal.aborted) return;
  const feeds = subjects.flatMap((subject) => subject.feeds);
  if (!feeds.some(({ id }) => id === query.feed)) query.feed = null;
  if (!subjects.some(({ name }) => name === query.subject)) query.subject = null;
  let follows = followed;
  let total = 0;
  let offset = 0;

  const filters = h("div", { class: "filters" });
  const count = h("p", { class: "detail", role: "status" });
  const caption = h("header", { class: "caption" });
  const list = storyList(app, {
    async send(action, card) {
      ({ follows } = await transport.act(action, 0, card));
      drawCaption();
      return isMark(action) ? list.cards() : pagesUpTo(offset);
    },
    more: async () => offset < total && nextPage(list.cards()),
    arrange(cards, grid) {
      if (cards.length === 0) return empty("No such news", "No story in PrIA’s feeds matches.");
      const more = busyButton("More stories", list.extend);
      return [grid(cards), offset < total && h("div", { class: "onward" }, more)];
    },
  });

  /** @param {Card[]} known */
  async function nextPage(known) {
    const start = known.length > 0 ? offset : 0;
    /** @type {{cards: Card[], total: number}} */
    const page = await api.post("news", { ...query, n: PAGE, offset: start });
    [total, offset] = [page.total, start + PAGE];
    fill(count, counted(total, "story", "stories"));
    // News that arrives between two pages pushes some of the first into the second.
    const ids = new Set(known.map(({ id }) => id));
    return [...known, ...page.cards.filter(({ id }) => !ids.has(id))];
  }

  /** @param {number} end */
  async function pagesUpTo(end) {
    let cards = await nextPage([]);
    while (cards.length > 0 && offset < Math.min(end, total)) cards = await nextPage(cards);
    return cards;
  }

  /** @param {Partial<typeof query>} change */
  function choose(change) {
    Object.assign(query, change);
    drawFilters();
    return list.inTurn(async () => {
      list.show(await nextPage([]));
      drawCaption();
    });
  }

  function drawFilters() {
    /** @param {string | null} name */
    function chip(name) {
      const state = { "aria-pressed": String(name === query.subject), "data-focus": `in ${name}` };
      const onclick = () => choose({ subject: name, feed: null });
      return h("button", { class: "chip", onclick, ...state }, name ?? "Everything");
    }
    /** @param {Feed} feed */
    const option = ({ id, title, stories }) =>
      h("option", { value: id, selected: id === query.feed }, `${title} (${stories})`);
    const groups = subjects
      .filter(({ name }) => query.subject === null || name === query.subject)
      .map(({ name, feeds }) => h("optgroup", { label: name }, feeds.map(option)));
    fill(feedMenu, h("option", { value: "" }, "Every feed"), groups);
    fill(filters, [null, ...subjects.map(({ name }) => name)].map(chip));
  }

  function drawCaption() {
    const feed = feeds.find(({ id }) => id === query.feed);
    const place = feed?.title ?? query.subject;
    const title = [query.text && `“${query.text}”`, place].filter(Boolean).join(" in ");
    const button = query.text
      ? followButton({ kind: "phrase", value: query.text }, `“${query.text}”`)
      : feed && followButton({ kind: "feed", value: feed.id }, "this feed", feed.title);
    fill(caption, h("h2", { class: "rubric" }, title || "Most covered"), count, button);
  }

  /**
   * @param {Followed} target
   * @param {string} label
   */
  function followButton(target, label, title = label) {
    const isFollowed = follows.some(
      ({ kind, value }) =>
        kind === target.kind && value.toLowerCase() === target.value.toLowerCase(),
    );
    const onclick = () => list.actions.follow(target, title, !isFollowed);
    const text = `${isFollowed ? "Stop following" : "Follow"} ${label}`;
    return h("button", { class: "chip", "data-focus": "follow", onclick }, text);
  }

  const feedMenu = h("select", { "aria-label": "Feed" });
  feedMenu.addEventListener("change", () => choose({ feed: feedMenu.value || null }));
  const box = searchBox((text) => text !== query.text && choose({ text }));
  const finder = h("div", { class: "finder", role: "search" }, box, feedMenu);
  root.append(heading("All the news"), finder, filters, caption, list.element);
  await choose({});
}

/** @param {(text: string) => unknown} search  Called when the typing pauses. */
function searchBox(search) {
  let timer = 0;
  const label = "Search the news";
  // No name and no autocomplete: the text must reach neither an address nor the browser's store.
  const plain = { autocomplete: "off", spellcheck: "false", maxlength: 200, value: query.text };
  const box = h("input", { type: "search", "aria-label": label, placeholder: label, ...plain });
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => search(box.value.trim()), TYPING_MS);
  });
  return box;
}
