// @ts-check
import { h } from "../dom.js";
import { counted } from "../format.js";
import { openDialog } from "./dialog.js";
import { field } from "./field.js";
import { row, rows } from "./layout.js";

/** @import { Mute } from "../types.js" */

const KINDS = { source: "Source", entity: "Name", phrase: "Phrase" };

/** @param {(mute: Mute) => unknown} mute */
export function phraseField(mute) {
  /** @param {string} value */
  const submit = (value) => mute({ kind: "phrase", value });
  return field("Stories with this phrase", "Mute", submit, { maxlength: 200 });
}

/** @param {number} hides */
export function hiding(hides) {
  return hides > 0 ? `hides ${counted(hides, "story", "stories")}` : "hides nothing just now";
}

/**
 * @param {(Mute & {hides?: number})[]} mutes
 * @param {Record<"mute" | "unmute", (mute: Mute) => unknown>} actions
 */
export function listMutes(mutes, actions) {
  /**
   * @param {"mute" | "unmute"} verb
   * @param {Mute} mute
   */
  function choose(verb, { kind, value }) {
    dialog.close();
    return actions[verb]({ kind, value });
  }
  const lines = mutes.map(({ hides, ...mute }) => {
    const onclick = () => choose("unmute", mute);
    return row(
      mute.value,
      KINDS[mute.kind] + (hides === undefined ? "" : `, ${hiding(hides)}`),
      h("button", { class: "chip", "aria-label": `Unmute ${mute.value}`, onclick }, "Unmute"),
    );
  });
  const dialog = openDialog(
    "Muted",
    rows(lines),
    phraseField((mute) => choose("mute", mute)),
    h("p", { class: "detail" }, "A mute never hides what you saved."),
  );
}
