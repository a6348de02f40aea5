/** One line at the foot of the page that says what just happened, and offers to undo it. */

import { advice, fill, h } from "../dom.js";

const SHOWN_MS = 8000;

const undoSteps = [];
let timer;

export function toast(text, undo) {
  if (undo) undoSteps.push(undo);
  show(h("div", {}, h("p", {}, text), undo && h("button", { onclick: undoLast }, "Undo")));
}

export function complain(text) {
  show(
    h(
      "div",
      { class: "failed" },
      h("p", {}, advice(text)),
      h("button", { onclick: hide }, "Close"),
    ),
  );
}

export async function undoLast() {
  const undo = undoSteps.pop();
  if (!undo) return toast("Nothing to undo.");
  await undo();
  toast("Undone.");
}

/** An undo redraws the view that it came from, so it is not offered in another. */
export function resetToasts() {
  undoSteps.length = 0;
  hide();
}

function show(message) {
  fill(document.getElementById("toast"), message);
  clearInterval(timer);
  timer = setInterval(() => message.matches(":hover, :focus-within") || hide(), SHOWN_MS);
}

function hide() {
  clearInterval(timer);
  fill(document.getElementById("toast"));
}
