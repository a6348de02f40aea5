import { h } from "../dom.js";
import { openDialog } from "./dialog.js";
import { field } from "./field.js";
import { buttonRow, row, rows } from "./layout.js";

const KINDS = { source: "Source", entity: "Name", phrase: "Phrase" };

/** Ask what about this card to mute, and pass `{kind, value}` on. */
export function chooseMute(card, mute) {
  function choose(kind, value) {
    dialog.close();
    return mute({ kind, value });
  }
  const chip = (kind, value) =>
    h("button", { class: "chip", onclick: () => choose(kind, value) }, value);
  const group = (label, chips) =>
    chips.length > 0 && [h("p", { class: "detail" }, label), buttonRow(chips)];
  // They differ in more than spelling where a feed links to other sites.
  const sources = [...new Set([card.source, card.site])].filter(Boolean);
  const dialog = openDialog(
    "Mute",
    group(
      "Everything from",
      sources.map((source) => chip("source", source)),
    ),
    group(
      "Stories that name",
      card.entities.slice(0, 6).map((name) => chip("entity", name)),
    ),
    field("Stories with this phrase", "Mute", (phrase) => choose("phrase", phrase), {
      maxlength: 200,
    }),
  );
}

export function listMutes(mutes, unmute) {
  function line(mute) {
    function onclick() {
      dialog.close();
      return unmute(mute);
    }
    return row(
      mute.value,
      KINDS[mute.kind],
      h("button", { "aria-label": `Unmute ${mute.value}`, onclick }, "Unmute"),
    );
  }
  const dialog = openDialog("Muted", rows(mutes.map(line)));
}
