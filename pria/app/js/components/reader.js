// @ts-check
/** An article's text, over the page that led to it. Nothing is fetched until a button says so. */

import { advice, fill, focusOn, h, link } from "../dom.js";
import { buttonRow } from "./layout.js";
import { busy } from "./progress.js";
import { toast } from "./toast.js";

/** @import { Card, CardAction } from "../types.js" */
/** @import { Block, Recall, Text, Wanted } from "../recall-types.js" */

const CHARACTERS_A_MINUTE = 1300;

/**
 * "Read here" and "Keep offline", for a transport's `cardActions`.
 * @param {Recall} recall
 * @returns {CardAction[]}
 */
export function readerActions(recall) {
  /** @param {Card} card */
  const hasAddress = (card) => card.direct || card.also.some(({ direct }) => direct);
  /** @param {Card} card */
  const subject = ({ id, title, source }) => ({ story: id, title, source });
  return [
    {
      name: "read",
      label: "Read here",
      icon: "read",
      offered: hasAddress,
      run: (card, opened) => openReader(subject(card), recall, { opened }),
    },
    {
      name: "offline",
      label: "Keep offline",
      icon: "offline",
      offered: (card) => card.saved && hasAddress(card),
      async run(card, opened) {
        const { state } = await recall.text({ story: card.id });
        if (state !== "ready") return openReader(subject(card), recall, { opened });
        await recall.keepText(card.id);
        toast("Kept offline for as long as it is saved.");
      },
    },
  ];
}

/**
 * @param {Wanted & {title: string, source: string}} subject
 * @param {Recall} recall
 * @param {object} [options]
 * @param {(url?: string) => unknown} [options.opened]  Told once the article is being read.
 * @param {string} [options.quote]  Words to mark, and to scroll to.
 */
export async function openReader({ story, url, title, source }, recall, { opened, quote } = {}) {
  const wanted = story ? { story } : { url };
  const [page, tools] = [h("article", { dir: "auto" }), h("div", { class: "buttons" })];
  const problem = h("p", { class: "failed", role: "alert" });
  fill(page, head({ title, source, url: null, blocks: [] }));
  openOverPage(title, tools, h("div", { class: "page", tabindex: 0, autofocus: true }, page));

  /**
   * @param {string} label
   * @param {() => Promise<Text>} work
   * @param {string} [look]
   */
  function button(label, work, look) {
    const made = h("button", { class: look }, label);
    made.addEventListener("click", () => busy(made, show(work)));
    return made;
  }

  /** @param {() => Promise<Text>} load */
  async function show(load) {
    fill(problem);
    try {
      await draw(await load());
    } catch (error) {
      fill(problem, advice(/** @type {Error} */ (error).message));
      page.firstElementChild?.after(problem);
    }
  }

  /** @param {Text} text */
  async function draw(text) {
    const onclick = () => opened?.(text.url ?? undefined);
    const original = link(text.url, { class: "button", onclick }, "Open the original");
    if (text.state !== "ready") {
      const fetching = button("Fetch the text", () => recall.fetchText(wanted), "primary");
      fill(page, head(text), absence(text, fetching, original));
    } else {
      const keeping = story && button("Keep offline", () => recall.keepText(story), "quiet");
      fill(tools, text.kept ? h("p", { class: "detail" }, "Saved, and kept offline") : keeping);
      fill(page, head(text), articleBody(text.blocks, quote), h("footer", {}, original));
      page.querySelector("mark")?.scrollIntoView({ block: "center" });
    }
    focusOn(page.parentElement);
    if (text.state === "ready") await onclick();
  }

  await show(() => recall.text(wanted));
}

/**
 * Every element is made here, so nothing in a text can become a script, a frame or a picture.
 * @param {Block[]} blocks
 * @param {string} [quote]
 */
function articleBody(blocks, quote) {
  const body = h("div", { class: "prose" });
  for (const { kind, text } of blocks) {
    const words = marked(text, quote);
    if (kind === "item" || kind === "quote") {
      const [outer, inner] = /** @type {const} */ ({
        item: ["ul", "li"],
        quote: ["blockquote", "p"],
      })[kind];
      const last = body.lastElementChild;
      const group = last?.localName === outer ? last : body.appendChild(h(outer));
      group.append(h(inner, { dir: "auto" }, words));
    } else {
      const tag = /** @type {const} */ ({ heading: "h3", code: "pre", paragraph: "p" })[kind];
      body.append(h(tag, { dir: "auto" }, words));
    }
  }
  return body;
}

/**
 * @param {string} text
 * @param {string} [quote]
 */
export function marked(text, quote) {
  const start = quote ? text.indexOf(quote) : -1;
  if (!quote || start < 0) return text;
  return [text.slice(0, start), h("mark", {}, quote), text.slice(start + quote.length)];
}

/** @param {Pick<Text, "title" | "source" | "url" | "blocks">} text */
function head({ title, source, url, blocks }) {
  const length = blocks.reduce((sum, { text }) => sum + text.length, 0);
  const minutes = length > 0 && ` · ${Math.ceil(length / CHARACTERS_A_MINUTE)} min`;
  return h(
    "header",
    {},
    h("p", { class: "outlet" }, link(url, {}, source), minutes),
    h("h2", {}, title),
  );
}

/**
 * @param {Text} text
 * @param {HTMLElement} fetching
 * @param {HTMLElement} original
 */
function absence({ state, source, url }, fetching, original) {
  const why = {
    unfetched: `PrIA does not have this text. If you fetch it, ${source} will see the request.`,
    paywalled: `${source} keeps this article behind a paywall or a login.`,
    failed: `PrIA could not get the article’s text from ${source}.`,
    ready: "",
  }[state];
  return h(
    "div",
    { class: "absence", role: "status" },
    h("p", {}, url ? why : "This story came without the article’s own address."),
    url && buttonRow(state === "unfetched" && fetching, original),
  );
}

/**
 * Back closes it. Its entry in the browser's history says nothing of the article.
 * @param {string} title
 * @param {HTMLElement} tools
 * @param {HTMLElement} page
 */
function openOverPage(title, tools, page) {
  /** @type {() => void} */
  const close = () => dialog.close();
  function onclose() {
    removeEventListener("popstate", close);
    dialog.remove();
    if (history.state?.reading) history.back();
  }
  const back = h("button", { class: "quiet", onclick: close }, "Close");
  const bar = h("div", { class: "toolbar" }, back, tools);
  const dialog = h("dialog", { class: "reader", "aria-label": title, onclose }, bar, page);
  history.pushState({ reading: true }, "");
  addEventListener("popstate", close);
  document.body.append(dialog);
  dialog.showModal();
}
