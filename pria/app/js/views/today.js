// @ts-check
/** The edition. It never changes under its reader: a newer one is offered, and waits. */

import { listMutes } from "../components/mutes.js";
import { holdingPlace } from "../components/place.js";
import { storyList } from "../components/story-list.js";
import { toast } from "../components/toast.js";
import { byId, focusOn, h } from "../dom.js";
import { isMark } from "../marks.js";
import { watchStatus } from "../status.js";
import { editionBar } from "../today/edition-bar.js";
import { frontPage } from "../today/front-page.js";
import { seenAsBefore, steadied, withMarksOf } from "../today/holding.js";
import { hasNews, notices } from "../today/notices.js";
import { seenTracker } from "../today/seen.js";

/** @import { Action, App, Card, Digest, Status } from "../types.js" */

const PAGE = 24;
// A phone opens on its stored edition, and the morning's arrives a moment later.
const SETTLING_MS = 3000;
const SYNCING = { step: "Looking for news", done: 0, total: 0 };

/**
 * @param {HTMLElement} root
 * @param {App} app
 */
export async function render(root, app) {
  const { transport, events, signal } = app;
  const { api } = transport;
  /** @type {[Digest, Status | undefined]} */
  let [digest, status] = await Promise.all([transport.digest(0), api?.get("status")]);
  if (signal.aborted) return;
  let more = 0;
  let isOutdated = digest.newer;
  /** @type {"news" | "subjects" | null} What the reader has asked for, and is waiting on. */
  let awaited = null;
  let settledAt = performance.now() + SETTLING_MS;

  const seen = seenTracker((action) => transport.act(action, 0), signal);
  const top = notices(api, refresh, () => waitFor("subjects"));
  const bar = editionBar({ refresh: transport.refresh && refresh, renew, mutes }, signal);
  const list = storyList(app, {
    send,
    more: fetchMore,
    drawn: seen.watch,
    gone: (card) => card.verdict === "dislike" && "Put aside as not useful.",
    arrange: (cards, grid) =>
      hasNews(digest, status) &&
      frontPage(cards, grid, digest, {
        done,
        more: hasMore() && list.extend,
        earlier: transport.views.some(({ id }) => id === "earlier"),
      }),
  });

  function drawSurroundings() {
    bar.element.hidden = Boolean(api) && !hasNews(digest, status);
    bar.draw(digest, isOutdated, status ? status.job : awaited && SYNCING);
    holdingPlace(list.element, () => top.draw(digest, status));
  }

  /** @param {Digest} next */
  function adopt(next) {
    [digest, isOutdated] = [next, next.newer];
    drawSurroundings();
    return next.cards;
  }

  /**
   * Take from a reply what moves nothing that the reader has reached.
   * @param {Digest} next
   * @returns {Card[]}
   */
  function blend(next) {
    const shown = list.cards();
    if (shown.length === 0) return adopt(next);
    if (next.edition !== digest.edition) {
      adopt({ ...digest, mutes: next.mutes, notice: next.notice, newer: true });
      return withMarksOf(shown, next.cards);
    }
    const isReached = (/** @type {Card} */ card) =>
      (list.nodeOf(card)?.getBoundingClientRect().top ?? 0) < innerHeight;
    const reached = shown.findLastIndex(isReached) + 1;
    return steadied(shown, seenAsBefore(adopt(next), shown), reached);
  }

  /**
   * @param {Action} action
   * @param {Card} [card]
   */
  async function send(action, card) {
    const next = await transport.act(action, more, card);
    return isMark(action) ? blend(next) : seenAsBefore(adopt(next), list.cards());
  }

  function hasMore() {
    return digest.total > digest.cards.length && digest.cards.length >= digest.size + more;
  }

  async function fetchMore() {
    if (!hasMore()) return false;
    const next = await transport.digest(more + PAGE);
    more += PAGE;
    if (next.edition === digest.edition) return blend(next);
    // The edition has moved on meanwhile. What it holds now is as good a way to go on as any.
    const shown = blend(next);
    const ids = new Set(shown.map(({ id }) => id));
    const rest = next.cards.filter(({ id }) => !ids.has(id));
    digest = { ...digest, cards: next.cards, size: next.size, total: next.total };
    return [...shown, ...rest.map((card) => /** @type {Card} */ ({ ...card, section: "more" }))];
  }

  async function renew() {
    await seen.flush();
    await list.inTurn(async () => {
      const next = await transport.act({ type: "renew" }, 0);
      more = 0;
      list.show(adopt(next));
    });
    scrollTo(0, 0);
    focusOn(byId("main"));
  }

  function done() {
    for (const card of list.cards()) if (card.section !== "more") seen.note(card);
    return renew();
  }

  async function mutes() {
    listMutes((await transport.mutes?.()) ?? digest.mutes, list.actions);
  }

  function catchUp() {
    return list.inTurn(async () => {
      const next = await transport.digest(more);
      if (performance.now() < settledAt) list.show(adopt(next));
      else list.update(blend(next));
    });
  }

  async function refresh() {
    if (api) return transport.refresh?.().then(() => waitFor("news"));
    awaited = "news";
    drawSurroundings();
    await transport.refresh?.().finally(arrived);
  }

  /** @param {"news" | "subjects"} what */
  function waitFor(what) {
    awaited = what;
    return look?.();
  }

  async function arrived() {
    const [what, before] = [awaited, digest.edition];
    awaited = null;
    if (what === "subjects") return renew();
    await catchUp();
    const isTroubled = status ? status.offline || status.job_error : digest.notice;
    if (!isOutdated && !isTroubled && digest.edition === before) toast("Nothing new just now.");
  }

  /** @param {Status} next */
  async function statusChanged(next) {
    const isRanked = next.made_at !== status?.made_at;
    status = next;
    if (awaited && !next.job) await arrived();
    else if (isRanked) await catchUp();
    else drawSurroundings();
  }

  root.append(h("h1", { class: "unseen" }, "Today"), bar.element, top.element, list.element);
  list.show(adopt(digest));
  const look = api && watchStatus(api, signal, statusChanged, status);
  events.addEventListener("digest", catchUp, { signal });
  for (const touch of ["scroll", "pointerdown", "keydown"])
    addEventListener(touch, () => (settledAt = 0), { signal, once: true });
}
