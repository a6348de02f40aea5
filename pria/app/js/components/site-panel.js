// @ts-check
/** What PrIA learnt from each site, and the reader's "always" and "never". */

/** @import { Api } from "../types.js" */

import { fill, h, link } from "../dom.js";
import { age, counted, listed } from "../format.js";
import { openDialog } from "./dialog.js";
import { field } from "./field.js";
import { buttonRow, row, rows, section } from "./layout.js";
import { confirmedLoss } from "./loss.js";

/**
 * @typedef {"auto" | "always" | "never"} Rule
 * @typedef {{site: string, rule: Rule, pages: number}} Site
 * @typedef {{title: string, url?: string, kind: string, sensitive: boolean, read_at: string}} Page
 * @typedef {Site & {kinds: Record<string, number>, latest: Page[]}} Report
 */

const SITES_SHOWN = 5;

/** @type {Record<Rule, [string, string]>} */
const RULES = {
  auto: ["Let PrIA judge", "Reading is learnt, and errands are left out."],
  always: ["Always", "Every page is learnt unless it is private, past visits too."],
  never: ["Never", "Nothing from this site is learnt or kept."],
};

/**
 * A section for the Sources view, and the function that redraws it.
 * @param {Api} api
 */
export function learntSites(api) {
  const list = h("div");
  const open = (/** @type {string} */ site) => openSitePanel(api, site, draw);

  async function draw() {
    /** @type {Site[]} */
    const sites = await api.get("sites");
    const shown = sites.filter(({ rule }, place) => place < SITES_SHOWN || rule !== "auto");
    fill(list, rows(shown.map(siteRow)));
  }

  /** @param {Site} site */
  function siteRow({ site, rule, pages }) {
    const detail = [counted(pages, "page"), rule !== "auto" && RULES[rule][0]].filter(Boolean);
    const attributes = { "aria-label": `Review ${site}`, "data-focus": site, class: "quiet" };
    const review = h("button", { ...attributes, onclick: () => open(site) }, "Review");
    return row(site, detail.join(" · "), review);
  }

  const lookUp = field("Any site", "Review", open, { placeholder: "example.org" });
  return { section: section("Sites you read", list, lookUp), draw };
}

/**
 * @param {Api} api
 * @param {string} typed
 * @param {() => unknown} [changed]
 */
async function openSitePanel(api, typed, changed) {
  /** @type {Report} */
  const first = await api.post("sites/report", { site: typed });
  const { site } = first;
  const body = h("div");

  /** @param {Rule} rule */
  async function choose(rule) {
    if (rule === "never") {
      const loss = await api.post("privacy/preview", { action: "exclude", target: `www.${site}` });
      if (!(await confirmedLoss(`Never learn from ${site}?`, loss, "Erase and keep out"))) return;
    }
    draw(await api.put("sites/rule", { site: typed, rule }));
    await changed?.();
  }

  /** @param {Report} report */
  function draw({ rule, kinds, latest }) {
    const tally = Object.entries(kinds).map(([kind, count]) => `${count.toLocaleString()} ${kind}`);
    const chips = /** @type {Rule[]} */ (Object.keys(RULES)).map((each) => {
      const state = { "aria-pressed": String(each === rule), "data-focus": each };
      const onclick = () => each !== rule && choose(each);
      return h("button", { class: "chip", ...state, onclick }, RULES[each][0]);
    });
    fill(
      body,
      h("p", {}, tally.length > 0 ? `Pages learnt: ${listed(tally)}.` : "Nothing has been learnt."),
      h("div", { class: "footnote" }, buttonRow(chips)),
      h("p", { class: "detail footnote", role: "status" }, RULES[rule][1]),
      rows(latest.map(pageRow)),
    );
  }

  draw(first);
  openDialog(site, body);
}

/** @param {Page} page */
function pageRow({ title, url, kind, sensitive, read_at }) {
  const when = `${kind[0].toUpperCase()}${kind.slice(1)} ${age(read_at)}`;
  return row(link(url, {}, h("bdi", {}, title)), sensitive ? `${when} · never quoted` : when);
}
