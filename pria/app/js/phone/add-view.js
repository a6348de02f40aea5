// @ts-check
/** Tell the laptop about a page that was read on the phone, and show what came of it. */

import { field } from "../components/field.js";
import { heading, row, rows, section } from "../components/layout.js";
import { fill, h } from "../dom.js";
import { nameOf } from "./outcomes.js";
import { pageIn } from "./shared.js";
import { change, read } from "./storage.js";

/** @import { Page, PhoneApp } from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {PhoneApp} app
 */
export async function render(root, { transport, events: signals, signal }) {
  const [offers, results] = [h("div"), h("div", { role: "status" })];

  /** @param {Page | null} page */
  async function add(page) {
    if (!page) throw new Error("There is no web address in that.");
    await transport.act({ type: "share", ...page }, 0);
    await draw();
  }

  const addTyped = (/** @type {string} */ text) => add(pageIn({ text }));

  /**
   * @param {Page} page
   * @param {boolean} wanted
   */
  async function settle(page, wanted) {
    let wasWaiting = false;
    await change(({ shared }) => {
      wasWaiting = shared.some(({ url }) => url === page.url);
      return { shared: shared.filter(({ url }) => url !== page.url) };
    });
    await (wanted && wasWaiting ? add(page) : draw());
  }

  /**
   * Any web page can post to a share target, so a shared page counts only after a tap here.
   * @param {Page} page
   */
  const offer = (page) =>
    row(
      page.title || page.url,
      page.title && page.url,
      h("button", { class: "primary", onclick: () => settle(page, true) }, "Add this"),
      h("button", { class: "quiet", onclick: () => settle(page, false) }, "Discard"),
    );

  async function draw() {
    const { shared, events, outcomes } = await read();
    const waiting = events.filter(({ action }) => action.type === "share").reverse();
    const added = [
      ...waiting.map(({ action }) => row(action.title || action.url, "Waiting for the laptop")),
      ...outcomes
        .filter(({ type }) => type === "share")
        .map((o) =>
          row(nameOf(o), o.refusal ? `Not added. ${o.refusal}` : "Added to your reading"),
        ),
    ];
    fill(offers, shared.length > 0 && section("Shared with PrIA", rows(shared.map(offer))));
    fill(results, added.length > 0 && section("From this phone", rows(added)));
  }

  await draw();
  signals.addEventListener("digest", draw, { signal });
  root.append(
    heading(
      "Add a page",
      "PrIA cannot see what you read in the phone's browser. Share a page with PrIA, or paste its address here.",
    ),
    offers,
    section(
      "Paste",
      field("Address, with its headline if you like", "Add", addTyped, { inputmode: "url" }),
      h(
        "p",
        { class: "detail" },
        "The laptop learns from the headline and from the words in the address. It keeps any page that is not private.",
      ),
    ),
    results,
  );
}
