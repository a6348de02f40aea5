// @ts-check
/** Keyboard shortcuts. Each view binds its own for as long as it is shown. */

import { openDialog } from "./components/dialog.js";
import { undoLast } from "./components/toast.js";
import { h } from "./dom.js";

/** @import { View } from "./types.js" */

const TURNED_OFF = "pria-shortcuts-off";

/** @type {Map<string, {label: string, run: () => unknown, repeats: boolean}>} */
const shortcuts = new Map();
let prefix = "";

const areEnabled = () => localStorage.getItem(TURNED_OFF) === null;

/**
 * @param {string} keys
 * @param {string} label
 * @param {() => unknown} run
 * @param {AbortSignal} [signal]
 * @param {{repeats?: boolean}} [options]  Whether holding the key down runs it again.
 */
export function bindKey(keys, label, run, signal, { repeats = false } = {}) {
  if (signal?.aborted) return;
  shortcuts.set(keys, { label, run, repeats });
  signal?.addEventListener("abort", () => shortcuts.delete(keys));
}

/**
 * @param {View[]} views
 * @param {AbortSignal} signal
 */
export function bindViewKeys(views, signal) {
  for (const { id, label, keys } of views) {
    if (keys) bindKey(keys, `Go to ${label}`, () => (location.hash = `#/${id}`), signal);
  }
}

export function listenForKeys() {
  bindKey("u", "Undo", undoLast);
  bindKey("?", "Show this list", showShortcuts);
  addEventListener("keydown", (event) => {
    // A closed dialog stays in the page for a moment, and must not swallow the next keys.
    const typing = document.activeElement?.matches(":is(input, select, textarea):not(dialog *)");
    const busy = typing || document.querySelector("dialog[open]");
    if (!areEnabled() || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const shortcut = shortcuts.get(prefix + event.key);
    prefix = !prefix && event.key === "g" ? "g " : "";
    if (!shortcut) return;
    event.preventDefault();
    if (shortcut.repeats || !event.repeat) shortcut.run();
  });
}

export function showShortcuts() {
  const lines = [...shortcuts]
    .sort(([a], [b]) => a.length - b.length)
    .map(([keys, { label }]) => [
      h(
        "dt",
        {},
        keys.split(" ").map((key) => h("kbd", {}, key)),
      ),
      h("dd", {}, label),
    ]);
  // Speech input types letters by accident, so single-key shortcuts must have an off switch.
  const toggle = h("input", { type: "checkbox", checked: areEnabled() });
  toggle.addEventListener("change", () =>
    toggle.checked ? localStorage.removeItem(TURNED_OFF) : localStorage.setItem(TURNED_OFF, ""),
  );
  openDialog(
    "Keyboard shortcuts",
    h("dl", { class: "shortcuts" }, lines),
    h("label", { class: "check" }, toggle, "Use shortcuts"),
  );
}
