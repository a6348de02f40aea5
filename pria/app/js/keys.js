/** Keyboard shortcuts. Each view binds its own for as long as it is shown. */

import { openDialog } from "./components/dialog.js";
import { undoLast } from "./components/toast.js";
import { h } from "./dom.js";

const shortcuts = new Map();
let prefix = "";
let enabled = true;

export function bindKey(keys, label, run, signal) {
  shortcuts.set(keys, { label, run });
  signal?.addEventListener("abort", () => shortcuts.delete(keys));
}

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
    const typing = event.target.matches(":is(input, select, textarea):not(dialog *)");
    const busy = typing || document.querySelector("dialog[open]");
    if (!enabled || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const shortcut = shortcuts.get(prefix + event.key);
    prefix = !prefix && event.key === "g" ? "g " : "";
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run();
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
  const toggle = h("input", {
    type: "checkbox",
    checked: enabled,
    onchange: () => (enabled = toggle.checked),
  });
  openDialog(
    "Keyboard shortcuts",
    h("dl", { class: "shortcuts" }, lines),
    h("label", { class: "check" }, toggle, "Use shortcuts"),
  );
}
