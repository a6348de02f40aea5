// @ts-check
/** The button's window: how this page stands, and what can be done about it. */

/** @import { Standing } from "./background.js" */

import { call, standingAfter } from "./daemon.js";

/** @type {Record<string, [string, string]>} */
const WORDING = {
  learnt: ["Learnt", "PrIA can find this page again for you."],
  "not reading": ["Not learnt", "This looks like an errand. Save it if you want it kept."],
  private: ["Not learnt", "This page looks private, so its text stays in the browser."],
  paused: ["Not learnt", "Learning is paused."],
  excluded: ["Not learnt", "PrIA never learns from this site. The app’s Sources can undo that."],
  forgotten: ["Forgotten", "PrIA has erased this page, and keeps it out."],
  down: ["PrIA is not running", "Nothing is kept meanwhile. Start it with “pria up”."],
  unconnected: ["Not connected", "Open PrIA, go to Sources, and press “Connect this browser”."],
  unreachable: ["Not learnt", "PrIA cannot see this page. If it is a web page, reload it."],
  failed: ["That did not work", ""],
};

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
await act("look");

/** @param {string} type */
async function act(type) {
  byId("buttons").replaceChildren();
  /** @type {Standing | undefined} */
  const standing = await chrome.tabs.sendMessage(tab.id ?? -1, type).catch(() => undefined);
  show(standing ?? { state: "unreachable" });
}

/** @param {Standing} standing */
function show(standing) {
  const { state, reason, site, saved } = standing;
  const [verdict, detail] = WORDING[state];
  const isOpen = state === "learnt" || state === "not reading";
  draw(saved ? "Saved" : verdict, state === "failed" ? (reason ?? "") : detail, [
    isOpen && !saved && button("Save", () => act("save")),
    state === "learnt" &&
      button("Forget", () => confirmErasing("forget", "Forget this page?", standing)),
    site &&
      state !== "excluded" &&
      button("Never this site", () => confirmErasing("never", `Never ${site}?`, standing)),
  ]);
}

/**
 * @param {"forget" | "never"} action
 * @param {string} question
 * @param {Standing} standing
 */
async function confirmErasing(action, question, standing) {
  try {
    const { loss } = await call("preview", { url: tab.url, action });
    draw(question, `This erases ${loss}, and cannot be undone.`, [
      button("Erase and keep out", () => act(action)),
      button("Cancel", () => show(standing)),
    ]);
  } catch (error) {
    show(standingAfter(error));
  }
}

/**
 * @param {string} verdict
 * @param {string} detail
 * @param {unknown[]} buttons  Anything else is left out.
 */
function draw(verdict, detail, buttons) {
  byId("verdict").textContent = verdict;
  byId("detail").textContent = detail;
  byId("buttons").replaceChildren(...buttons.filter((one) => one instanceof HTMLElement));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
function button(label, onclick) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick });
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
