// @ts-check
/** Shows that long work is under way. */

import { h } from "../dom.js";

/** @import { Job } from "../types.js" */

/** @param {Job} job  With no `total`, the bar shows only that work goes on. */
export function jobProgress({ step, done, total }) {
  const amount = total > 0 ? { max: total, value: done } : {};
  const label = step || "Starting";
  return h(
    "div",
    { class: "job" },
    h("progress", { "aria-label": label, ...amount }),
    h("p", { class: "detail" }, label),
  );
}

/**
 * Put a spinner on a button until its work ends. It is not disabled, which would cost it the focus.
 * @template Result
 * @param {Element} button
 * @param {Promise<Result>} work
 */
export async function busy(button, work) {
  /** @param {Event} event */
  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  button.setAttribute("aria-busy", "true");
  button.addEventListener("click", ignore, { capture: true });
  try {
    return await work;
  } finally {
    button.removeAttribute("aria-busy");
    button.removeEventListener("click", ignore, { capture: true });
  }
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
export function busyButton(label, work) {
  const button = h("button", { "data-focus": label }, label);
  button.addEventListener("click", () => busy(button, work()));
  return button;
}
