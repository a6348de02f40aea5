// @ts-check
import { h } from "../dom.js";
import { counted } from "../format.js";
import { section } from "./layout.js";

/** @typedef {{found: number, kept: number, skipped: Record<string, number>}} Tally */

/** @param {Tally} tally */
export function keptSection({ found, kept, skipped }) {
  const dropped = Object.entries(skipped).sort(([, a], [, b]) => b - a);
  const most = Math.max(kept, ...Object.values(skipped));

  /** @type {(label: string, count: number, kind?: string) => HTMLElement} */
  const line = (label, count, kind) => {
    const bar = h("div", { class: "bar" });
    bar.style.width = `${(count / most) * 100}%`;
    const cells = [h("td", {}, bar), h("td", {}, count.toLocaleString())];
    return h("tr", { class: kind }, h("th", { scope: "row" }, label), cells);
  };

  const summary =
    found === 0
      ? "No history has been read yet."
      : `Of ${counted(found, "visit")}, ${kept.toLocaleString()} looked like reading. The rest were dropped before anything was stored.`;
  const lines = [line("Kept", kept, "kept"), dropped.map(([reason, count]) => line(reason, count))];
  return section(
    "What was kept from your history",
    h("p", {}, summary),
    found > 0 && h("table", { class: "figures tally" }, h("tbody", {}, lines)),
  );
}
