// @ts-check
/** The user's own feeds, and the shelf by subject. */
/** @import { Api, Transport } from "../types.js" */

import { advice, fill, h } from "../dom.js";
import { age, counted } from "../format.js";
import { field } from "./field.js";
import { downloadButton, fileButton } from "./files.js";
import { buttonRow, notice, row, rows, section } from "./layout.js";
import { toast } from "./toast.js";

/**
 * @typedef {{id: string | null, url: string, title: string, subject: string, items: number,
 *   error: string | null, builtin: boolean, fetched_at: string | null,
 *   missing_language: string | null}} Feed
 * @typedef {{feeds: Feed[], edition: string, editions: {code: string, name: string}[],
 *   languages: string[], suggested: string[]}} Feeds
 * @typedef {{added: string[], failing: {error: string}[], refused: unknown[]}} Added
 */

const LANGUAGES = new Intl.DisplayNames(["en"], { type: "language" });

/**
 * @param {Transport} transport
 * @param {Api} api
 * @param {() => Promise<void>} changed
 * @param {boolean} isDemo
 */
export function feedList(transport, api, changed, isDemo) {
  const [offers, own, shelf] = [h("div"), h("div"), h("div", { class: "shelf" })];
  const editionChoice = h("label", { class: "choice" });
  const opened = new Set();

  /** @param {Feeds} state */
  async function draw({ feeds, edition, editions, languages, suggested }) {
    const followed = new Set((await transport.follows?.())?.map(({ value }) => value));
    const wanted = feeds.filter(({ id }) => id && suggested.includes(id) && !followed.has(id));
    const missing = new Set(feeds.flatMap((feed) => feed.missing_language ?? []));
    fill(
      offers,
      [...missing].map((code) => languageOffer(code, languages)),
      wanted.map(followOffer),
    );

    const mine = feeds.filter(({ builtin }) => !builtin);
    mine.sort((a, b) => Number(Boolean(b.error)) - Number(Boolean(a.error)));
    fill(own, rows(mine.map(feedRow)));

    const builtIn = feeds.filter(({ builtin }) => builtin);
    const subjects = [...new Set(builtIn.map(({ subject }) => subject))].sort();
    const none = isDemo
      ? "The demo’s stories are bundled with it, so it fetches no feed."
      : "The built-in feeds are turned off.";
    fill(
      shelf,
      subjects.length === 0 && h("p", { class: "detail footnote" }, none),
      subjects.map((name) =>
        subjectOf(
          name,
          builtIn.filter(({ subject }) => subject === name),
        ),
      ),
    );

    const choice = h(
      "select",
      { "data-focus": "edition" },
      editions.map(({ code, name }) =>
        h("option", { value: code, selected: code === edition }, name),
      ),
    );
    choice.onchange = () =>
      change(api.put("edition", { code: choice.value }), "Google edition changed.", () =>
        api.put("edition", { code: edition }),
      );
    fill(editionChoice, "Google edition", choice);
  }

  /**
   * @param {Promise<unknown>} request
   * @param {string} message
   * @param {() => Promise<unknown>} undo
   */
  async function change(request, message, undo) {
    await request;
    await changed();
    toast(message, () => undo().then(changed));
  }

  /** @param {Promise<Added>} request */
  async function add(request) {
    const { added, failing, refused } = await request;
    await changed();
    async function undo() {
      for (const url of added) await api.post("feeds/remove", { url });
      await changed();
    }
    const outcome = [
      added.length > 0 ? `Added ${counted(added.length, "feed")}.` : "No new feed.",
      failing[0]?.error,
      refused.length > 0 &&
        `Left out ${counted(refused.length, "entry", "entries")} with no web address.`,
    ];
    toast(outcome.filter(Boolean).join(" "), added.length > 0 ? undo : undefined);
  }

  /** @param {File[]} files */
  async function addOpml(files) {
    for (const file of files) await add(api.post("feeds/opml", file));
  }

  /**
   * @param {string} code
   * @param {string[]} languages
   */
  function languageOffer(code, languages) {
    const name = LANGUAGES.of(code);
    const onclick = () =>
      change(api.put("languages", { languages: [...languages, code] }), `Added ${name}.`, () =>
        api.put("languages", { languages }),
      );
    return notice(
      `One of your feeds is in ${name}, which your edition leaves out.`,
      h("button", { onclick }, `Add ${name}`),
    );
  }

  /** @param {Feed} feed */
  function followOffer({ id, title }) {
    const act = (/** @type {string} */ type) =>
      api.post("actions", { type, kind: "feed", value: id });
    const onclick = () => change(act("follow"), `Following ${title}.`, () => act("unfollow"));
    return notice(
      `You often read ${title}. PrIA fetches it anyway, so following it tells nobody.`,
      h("button", { onclick }, `Follow ${title}`),
    );
  }

  /**
   * @param {string} name
   * @param {Feed[]} feeds
   */
  function subjectOf(name, feeds) {
    const count = h("span", { class: "detail" }, ` ${counted(feeds.length, "feed")}`);
    const details = h(
      "details",
      { open: opened.has(name) },
      h("summary", { "data-focus": `subject-${name}` }, name, count),
      rows(feeds.map(feedRow)),
    );
    details.ontoggle = () => (details.open ? opened.add(name) : opened.delete(name));
    return details;
  }

  /** @param {Feed} feed */
  function feedRow({ url, title, items, error, builtin, fetched_at }) {
    const name = title || url;
    const onclick = () =>
      change(api.post("feeds/remove", { url }), `Removed ${name}.`, () =>
        api.post("feeds", { url }),
      );
    const remove = h(
      "button",
      { class: "quiet", "aria-label": `Remove ${name}`, onclick },
      "Remove",
    );
    // Nothing is asked of the user when a built-in feed fails.
    const state =
      builtin && error ? "Not answering" : health(error, fetched_at, counted(items, "item"));
    return row(name, state, remove);
  }

  const address = field(
    "A site or feed address",
    "Add",
    (/** @type {string} */ url) => add(api.post("feeds", { url })),
    {
      placeholder: "example.org",
      inputmode: "url",
    },
  );
  const files = buttonRow(
    fileButton("Import OPML", addOpml),
    downloadButton("Export OPML", api, "feeds/opml", "pria.opml"),
  );
  const why = "Everyone fetches the same feeds, so fetching them says nothing about you.";
  return {
    draw,
    sections: [
      section("Your feeds", address, files, offers, own),
      section("The shelf", h("p", { class: "detail" }, why), editionChoice, shelf),
    ],
  };
}

/**
 * @param {string | null} error
 * @param {string | null} time
 * @param {string} amount
 */
export function health(error, time, amount) {
  if (error) return h("span", { class: "failed" }, advice(error));
  return time ? `${amount} · read ${age(time)}` : amount;
}
