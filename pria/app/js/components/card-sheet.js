// @ts-check
/** What can be followed or muted from a card. */

import { h } from "../dom.js";
import { openDialog } from "./dialog.js";
import { row, rows } from "./layout.js";
import { phraseField } from "./mutes.js";

/** @import { Card, Mute } from "../types.js" */
/** @import { CardActions } from "./card-actions.js" */

const MAX_NAMES = 5;

/**
 * @param {Card} card
 * @param {CardActions} actions
 */
export function openCardSheet(card, actions) {
  /** @param {() => unknown} run */
  const closing = (run) => () => {
    dialog.close();
    return run();
  };
  /**
   * @param {string} verb
   * @param {string} object
   * @param {() => unknown} run
   */
  const button = (verb, object, run) =>
    h("button", { class: "chip", "aria-label": `${verb} ${object}`, onclick: closing(run) }, verb);
  /** @param {Mute} mute */
  const muteButton = (mute) => button("Mute", mute.value, () => actions.mute(mute, card));
  /** @param {string} value */
  const nameRow = (value) =>
    row(
      value,
      null,
      button("Follow", value, () => actions.follow({ kind: "phrase", value }, value, true, card)),
      muteButton({ kind: "entity", value }),
    );

  const { title = "this story", followed = false } = card.thread ?? {};
  const threadRow = row(
    "This story",
    card.thread && `The thread “${title}”`,
    button(followed ? "Stop following" : "Follow", "this story", () =>
      actions.follow({ kind: "thread", value: card.id }, title, !followed, card),
    ),
  );
  // They differ in more than spelling where a feed links to other sites.
  const sources = [...new Set([card.source, card.site])].filter(Boolean);
  const dialog = openDialog(
    "Follow or mute",
    h("p", { class: "subject", dir: "auto" }, card.title),
    rows([
      threadRow,
      ...card.entities.slice(0, MAX_NAMES).map(nameRow),
      ...sources.map((value) => row(value, "Source", muteButton({ kind: "source", value }))),
    ]),
    phraseField((mute) => closing(() => actions.mute(mute, card))()),
  );
}
