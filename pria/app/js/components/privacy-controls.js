// @ts-check
/** The sections of the Privacy view that change something. */

/** @import { Api } from "../types.js" */
/** @import { Loss } from "./loss.js" */
import { h } from "../dom.js";
import { counted } from "../format.js";
import { field } from "./field.js";
import { downloadButton } from "./files.js";
import { buttonRow, notice, row, rows, section } from "./layout.js";
import { confirmedLoss, lossText } from "./loss.js";

/**
 * @typedef {{id: string, cause: string, pages: number, sites: string[], text: string}} Question
 * @typedef {{id: string, kind: "page" | "site" | null, forgotten_at: string | null}} KeptOut
 *
 * @typedef {object} Controls
 * @property {Api} api
 * @property {(message: string, undo?: () => Promise<unknown>) => Promise<void>} changed
 *   Draws the view again, and says what happened.
 */

/** @type {(api: Api, action: string, target?: string) => Promise<Loss>} */
const preview = (api, action, target) => api.post("privacy/preview", { action, target });

/** @type {(label: string, name: string, onclick: () => unknown) => HTMLElement} */
const quietButton = (label, name, onclick) =>
  h("button", { class: "quiet", "aria-label": name, onclick }, label);

/**
 * @param {Controls} controls
 * @param {Question} question
 */
export function heldNotice({ api, changed }, { id, cause, sites, text }) {
  async function keep(always = false) {
    const { pages } = await api.post("privacy/held", { erase: false, question: id, always });
    await changed(`Kept ${counted(pages, "page")}.`);
  }
  async function erase() {
    const stays = "PrIA may hold the only copy. Your saves and likes stay.";
    if (await confirmedLoss("Erase them?", await preview(api, "held", id), "Erase", stays)) {
      const { pages } = await api.post("privacy/held", { erase: true, question: id });
      await changed(`Erased ${counted(pages, "page")}.`);
    }
  }
  return notice(
    `${text} Mostly from ${sites.join(", ")}. They are out of ranking and search until you decide.`,
    h("button", { onclick: () => keep() }, "Keep them"),
    cause === "cleared" && h("button", { onclick: () => keep(true) }, "Always keep them"),
    h("button", { class: "danger", onclick: erase }, "Erase them"),
  );
}

/**
 * @param {Controls} controls
 * @param {string[]} browsers
 */
export function alwaysKeptSection({ api, changed }, browsers) {
  async function onclick() {
    await api.delete("privacy/held/always");
    await changed("PrIA will ask again.");
  }
  return section(
    "Browsers that clear themselves",
    h("p", {}, `PrIA keeps what it learnt when these are cleared: ${browsers.join(", ")}.`),
    buttonRow(h("button", { onclick }, "Ask me each time")),
  );
}

/**
 * @param {Controls} controls
 * @param {boolean} paused
 */
export function pauseSection({ api, changed }, paused) {
  const set = (/** @type {boolean} */ value) => api.put("privacy/paused", { paused: value });
  async function onclick() {
    await set(!paused);
    await changed(paused ? "Resumed." : "Paused.", () => set(paused));
  }
  const state = paused
    ? "Learning is paused. What you read now will never be added."
    : "PrIA is learning from what you read.";
  const label = paused ? "Resume learning" : "Pause learning";
  return section(
    "Pause",
    h("p", {}, state),
    buttonRow(h("button", { "data-focus": "pause", onclick }, label)),
  );
}

/**
 * @param {Controls} controls
 * @param {string[]} excluded
 */
export function excludedSection({ api, changed }, excluded) {
  /** @type {(site: string, excluded: boolean) => Promise<unknown>} */
  const set = (site, excluded) => api.put("privacy/excluded", { site, excluded });

  /** @param {string} site */
  async function allow(site) {
    await set(site, false);
    await changed(`${site} is allowed again.`);
  }
  /** @param {string} site */
  async function exclude(site) {
    const loss = await preview(api, "exclude", site);
    if (await confirmedLoss(`Exclude ${site}?`, loss, "Exclude", "Future visits stay out too.")) {
      await set(site, true);
      await changed(`Excluded ${site}.`);
    }
  }
  const allowButton = (/** @type {string} */ site) =>
    quietButton("Allow", `Allow ${site}`, () => allow(site));
  return section(
    "Excluded sites",
    rows(excluded.map((site) => row(site, null, allowButton(site)))),
    field("A site or section that PrIA must never learn from", "Exclude", exclude, {
      placeholder: "example.org/health",
      inputmode: "url",
    }),
  );
}

/**
 * @param {Controls} controls
 * @param {KeptOut[]} forgotten
 */
export function forgetSection({ api, changed }, forgotten) {
  /** @param {string} target */
  async function forget(target) {
    const loss = await preview(api, "forget", target);
    const stays = "It leaves the profile and your phones too, and stays out until you let it in.";
    if (await confirmedLoss(`Forget ${target}?`, loss, "Forget", stays)) {
      await changed(`Forgot ${lossText(await api.post("privacy/forget", { target }))}.`);
    }
  }
  /** @param {string} target */
  async function allow(target) {
    await api.post("privacy/allow", { target });
    await changed("PrIA will learn from future visits. Past ones stay forgotten.");
  }
  /** @param {KeptOut} entry */
  function entryRow({ id, kind, forgotten_at: at }) {
    const name = `A ${kind ?? "page or site"}`;
    const when =
      at && new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const detail = when ? `Forgotten on ${when}` : "Forgotten some time ago";
    const button = quietButton("Let in again", `Let in again: ${name}. ${detail}`, () => allow(id));
    return row(name, detail, button);
  }
  return section(
    "Forget",
    field("A page’s address, or a whole site by its bare name", "Forget", forget, {
      inputmode: "url",
    }),
    forgotten.length > 0 && [
      h("p", {}, "These stay out. PrIA has not kept their names, only when you forgot them."),
      rows(forgotten.map(entryRow)),
      field("Or name the one to let in again", "Let in", allow, { inputmode: "url" }),
    ],
  );
}

/**
 * @param {Controls} controls
 * @param {string} keyPlace
 */
export function dataSection({ api, changed }, keyPlace) {
  /** @type {(label: string, everything: boolean, stays: string) => HTMLElement} */
  const eraseButton = (label, everything, stays) => {
    async function onclick() {
      const loss = await preview(api, everything ? "erase_everything" : "erase");
      const follows = `${stays} Learning pauses, and later goes on from new visits. Your browsers’ own history is not touched.`;
      if (await confirmedLoss(`${label}?`, loss, label, follows)) {
        const { erased } = await api.post("privacy/erase", { confirm: "erase", everything });
        await changed(`Erased ${lossText(erased)}.`);
      }
    }
    return h("button", { class: "danger", onclick }, label);
  };
  const facts = `The store is encrypted, and its key is in the ${keyPlace}. An export is not encrypted; drop one on Sources to bring it back.`;
  return section(
    "Your data",
    h("p", {}, facts),
    buttonRow(
      downloadButton("Export everything", api, "privacy/export", "pria.json"),
      eraseButton("Erase reading", false, "Your saves, feeds, mutes, follows and settings stay."),
      eraseButton("Erase everything", true, "Settings, phones and what you keep out stay."),
    ),
  );
}
