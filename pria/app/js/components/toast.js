// @ts-check
/** One line at the foot of the page that says what just happened, and offers to undo it. */

import { advice, byId, fill, h } from "../dom.js";

const SHOWN_MS = 8000;

/** @type {(() => unknown)[]} */
const undoSteps = [];
let timer = 0;

/**
 * @param {string} text
 * @param {(() => unknown) | false | null} [undo]
 */
export function toast(text, undo) {
  if (undo) undoSteps.push(undo);
  show(h("div", {}, h("p", {}, text), undo && undoButton()));
}

/** @param {string} text */
export function complain(text) {
  show(failure(text));
}

export async function undoLast() {
  const undo = undoSteps.pop();
  if (!undo) return toast("Nothing to undo.");
  try {
    await undo();
    toast("Undone.");
  } catch (error) {
    // The offer stands for as long as it takes to start PrIA again.
    undoSteps.push(undo);
    show(failure(/** @type {Error} */ (error).message, undoButton()));
    clearInterval(timer);
  }
}

/** An undo redraws the view that it came from, so it is not offered in another. */
export function resetToasts() {
  undoSteps.length = 0;
  hide();
}

function undoButton() {
  return h("button", { onclick: undoLast }, "Undo");
}

/**
 * @param {string} text
 * @param {HTMLElement} [remedy]
 */
function failure(text, remedy) {
  const close = h("button", { onclick: hide }, "Close");
  return h("div", { class: "failed" }, h("p", {}, advice(text)), remedy, close);
}

/** @param {HTMLElement} message */
function show(message) {
  fill(byId("toast"), message);
  clearInterval(timer);
  timer = setInterval(() => message.matches(":hover, :focus-within") || hide(), SHOWN_MS);
}

function hide() {
  clearInterval(timer);
  fill(byId("toast"));
}
