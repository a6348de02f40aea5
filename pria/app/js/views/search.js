// @ts-check
/** One box for both: the answer to a question, and the pages that match. */

import { field } from "../components/field.js";
import { heading, notice, rows } from "../components/layout.js";
import { confirmedLoss } from "../components/loss.js";
import { marked, openReader } from "../components/reader.js";
import { toast } from "../components/toast.js";
import { fill, h, link } from "../dom.js";
import { counted, day } from "../format.js";

/** @import { Api, App } from "../types.js" */
/** @import { Answer, Found, Recall, Source } from "../recall-types.js" */

const QUESTION =
  /[?？؟]|^(who|whom|whose|what|when|where|which|why|how|is|are|was|were|do|does|did|can|has|have)\b/i;

// In memory only: a browser writes its history's state to disk.
let lastSearch = "";

/**
 * @param {HTMLElement} root
 * @param {App & {transport: Recall}} app
 */
export function render(root, { transport }) {
  const outcome = h("p", { class: "detail", role: "status" });
  const [answers, results] = [h("div"), h("div")];

  /** @param {string} text */
  async function search(text) {
    lastSearch = text;
    fill(outcome, "Searching…");
    const isQuestion = QUESTION.test(text);
    const [pages, quotes] = await Promise.all([
      transport.search(text),
      isQuestion ? transport.ask(text) : [],
    ]).finally(() => fill(outcome));
    if (text !== lastSearch) return;
    const limit = transport.searchNotice?.();
    fill(outcome, summary(pages.length, isQuestion && !limit ? quotes.length : null));
    fill(answers, limit && notice(limit), quotes.map(answer));
    fill(results, rows(pages.map(result)));
  }

  /**
   * @param {Source} page
   * @param {string} [quote]
   */
  function readButton({ story, url, title, site }, quote) {
    const onclick = () => openReader({ story, url, title, source: site }, transport, { quote });
    const named = { class: "quiet", "aria-label": `Read here: ${title}`, onclick };
    return (story || url) && h("button", named, "Read here");
  }

  /** @param {Answer} found */
  function answer(found) {
    const words = h("blockquote", { dir: "auto" }, marked(found.paragraph, found.quote));
    const isHeadline = found.quote === found.title;
    const details = h(
      "p",
      { class: "detail" },
      isHeadline ? link(found.url, {}, origin(found)) : origin(found),
    );
    const source = h("div", {}, !isHeadline && titleOf(found), details);
    const caption = h("figcaption", {}, source, found.has_text && readButton(found, found.quote));
    return h("figure", { class: "answer" }, words, caption);
  }

  /** @param {Found} page */
  function result(page) {
    const { api } = transport;
    const onclick = async () => api && (await forget(api, page)) && search(lastSearch);
    const named = { class: "quiet", "aria-label": `Forget ${page.title}`, onclick };
    return h(
      "li",
      {},
      h(
        "div",
        {},
        titleOf(page),
        page.excerpt && h("p", { class: "excerpt", dir: "auto" }, page.excerpt),
        h("p", { class: "detail" }, origin(page)),
      ),
      page.has_text && readButton(page, page.excerpt),
      api && page.url && h("button", named, "Forget"),
    );
  }

  const box = field("What do you remember, or want to know?", "Search", search, {
    type: "search",
    maxlength: 500,
    value: lastSearch,
    placeholder: "that piece about sleep last month",
  });
  const standfirst = "Find something that you read or saved, or ask a question about it.";
  root.append(heading("Search", standfirst), box, outcome, answers, results);
  box.querySelector("input")?.focus();
  box.querySelector("input")?.select();
  // Asked again, so that nothing forgotten meanwhile comes back.
  if (lastSearch) box.requestSubmit();
}

/**
 * @param {number} pages
 * @param {number | null} answers  Null if no question was asked.
 */
function summary(pages, answers) {
  const matches = pages > 0 ? `${counted(pages, "page")}, best match first` : "";
  if (answers === null) return matches || "Nothing that you have read matches.";
  if (answers === 0) return `Nothing that you have read answers that. ${matches}`;
  return `${counted(answers, "answer")}, quoted from your reading. ${matches}`;
}

/** @param {Source} page */
function titleOf({ url, title }) {
  return h("p", { class: "name", dir: "auto" }, link(url, {}, title || url));
}

/** @param {Source} page */
function origin({ site, read_at }) {
  return read_at ? `${site} · ${day(read_at)}` : site;
}

/**
 * @param {Api} api
 * @param {Source} page
 */
async function forget(api, { url: target, title }) {
  const loss = await api.post("privacy/preview", { action: "forget", target });
  if (!(await confirmedLoss("Forget this page?", loss, "Forget", `“${title}” then stays out.`)))
    return false;
  await api.post("privacy/forget", { target });
  toast("Forgotten.");
  return true;
}
