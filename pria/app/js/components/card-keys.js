// @ts-check
/** The keyboard's way through a list of cards. */

import { focusOn } from "../dom.js";
import { bindKey } from "../keys.js";
import { isOnScreen } from "./place.js";

const STOPS = "[data-id], .end";
const CONTROLS = [
  ["o", "Open", "open"],
  ["r", "Read here", "read"],
  ["c", "Full coverage", "coverage"],
  ["t", "Timeline", "timeline"],
  ["l", "Useful", "like"],
  ["x", "Not useful", "dislike"],
  ["s", "Save", "save"],
  ["m", "Follow or mute", "more"],
];

/**
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 * @param {() => unknown} [more]  Adds cards to the list, and moves the focus to the first of them.
 */
export function bindCardKeys(list, signal, more) {
  const current = () => document.activeElement?.closest(STOPS);

  /** @param {1 | -1} step */
  async function move(step) {
    const [stops, from] = [[...list.querySelectorAll(STOPS)], current()];
    const to = from ? stops[stops.indexOf(from) + step] : stops.find(isOnScreen);
    if (to) focusOn(to);
    else if (step > 0) await more?.();
    current()?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} action */
  function press(action) {
    const control = current()?.querySelector(`[data-action="${action}"]`);
    if (control instanceof HTMLElement) control.click();
  }

  bindKey("j", "Next story", () => move(1), signal, { repeats: true });
  bindKey("k", "Previous story", () => move(-1), signal, { repeats: true });
  for (const [key, label, action] of CONTROLS) bindKey(key, label, () => press(action), signal);
}
