/** Tell the laptop about a page that was read on the phone. */

import { field } from "../components/field.js";
import { heading, row, rows, section } from "../components/layout.js";
import { toast } from "../components/toast.js";
import { fill, h } from "../dom.js";
import { pageIn } from "./shared.js";
import { change, read } from "./storage.js";

export async function render(root, { transport }) {
  const waiting = h("div");

  async function add(page) {
    if (!page) throw new Error("There is no web address in that.");
    await transport.act({ type: "share", ...page }, 0);
    toast("Added to your reading.");
  }

  async function settle(page, wanted) {
    let wasWaiting;
    const state = await change(({ shared }) => {
      wasWaiting = shared.some(({ url }) => url === page.url);
      return { shared: shared.filter(({ url }) => url !== page.url) };
    });
    if (wanted && wasWaiting) await add(page);
    draw(state);
  }

  // Any web page can post to a share target, so a shared page counts only after a tap here.
  function draw({ shared }) {
    const offer = (page) =>
      row(
        page.title || page.url,
        page.title && page.url,
        h("button", { class: "primary", onclick: () => settle(page, true) }, "Add this"),
        h("button", { class: "quiet", onclick: () => settle(page, false) }, "Discard"),
      );
    fill(waiting, shared.length > 0 && section("Shared with PrIA", rows(shared.map(offer))));
  }

  draw(await read());
  root.append(
    heading(
      "Add a page",
      "PrIA cannot see what you read in the phone's browser. Share a page with PrIA, or paste its address here.",
    ),
    waiting,
    section(
      "Paste",
      field("Address, with its headline if you like", "Add", (text) => add(pageIn({ text })), {
        inputmode: "url",
      }),
      h(
        "p",
        { class: "detail" },
        "The laptop learns from the headline and from the words in the address. It leaves out chores, as it does in your history.",
      ),
    ),
  );
}
