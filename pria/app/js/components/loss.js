// @ts-check
/** Anything destructive first says what will go. */

import { h } from "../dom.js";
import { counted } from "../format.js";
import { openDialog } from "./dialog.js";
import { buttonRow, row, rows } from "./layout.js";

/**
 * @typedef {"pages" | "likes" | "dislikes" | "imports" | "mutes" | "follows" | "feeds" | "accounts"} Counted
 * @typedef {Record<Counted, number> & {saves: string[]}} Loss  `saves` holds their titles.
 */

/**
 * Such as "78 pages, 2 likes and 1 save".
 * @param {Loss} loss
 */
export function lossText(loss) {
  const parts = Object.entries({ ...loss, saves: loss.saves.length })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => counted(count, noun.slice(0, -1)));
  return new Intl.ListFormat("en-GB").format(parts) || "0 pages";
}

/**
 * @param {string} title
 * @param {Loss} loss  From `privacy/preview`.
 * @param {string} verb
 * @param {string} [consequence]  What else follows, or what stays.
 * @returns {Promise<boolean>}
 */
export function confirmedLoss(title, loss, verb, consequence) {
  return new Promise((resolve) => {
    const yes = h("button", { class: "danger", onclick: () => dialog.close("yes") }, verb);
    const no = h("button", { onclick: () => dialog.close() }, "Cancel");
    const saves = loss.saves.map((save) => row(h("bdi", {}, save), null));
    const dialog = openDialog(
      title,
      h("p", {}, `This erases ${lossText(loss)}, and cannot be undone.`),
      saves.length > 0 && [h("p", {}, "Among them, you saved:"), rows(saves)],
      consequence && h("p", {}, consequence),
      buttonRow(yes, no),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
