// @ts-check
import { linkOpener } from "../components/card-actions.js";
import { field } from "../components/field.js";
import { empty, heading, row, rows } from "../components/layout.js";
import { openTimeline } from "../components/timeline.js";
import { toast } from "../components/toast.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { browse } from "../news-query.js";

/** @import { Action, App, Card, Follow } from "../types.js" */

const KINDS = { phrase: "Name or phrase", thread: "Thread", feed: "Feed" };
const ALERTS =
  "An alert is a notification on the laptop. There are at most three a day, and a locked screen shows no headline.";

/**
 * @param {HTMLElement} root
 * @param {App} app
 */
export async function render(root, { transport, events, signal }) {
  const body = h("div");
  const canBrowse = transport.views.some(({ id }) => id === "news");
  const opener = linkOpener(act, transport);

  async function load() {
    const follows = await (transport.follows?.() ?? transport.digest(0).then((it) => it.follows));
    fill(
      body,
      follows.length > 0
        ? [rows(follows.map(line)), h("p", { class: "detail footnote" }, ALERTS)]
        : empty(
            "Nothing followed",
            "Follow a name here, or a story from the last button of its card.",
          ),
    );
  }

  /**
   * @param {Action} action
   * @param {Card} [card]
   */
  function act(action, card) {
    return transport.act(action, 0, card).finally(load);
  }

  /** @param {Follow} follow */
  async function unfollow({ kind, value, title, alert }) {
    await act({ type: "unfollow", kind, value });
    toast(`No longer following ${title}.`, () => act({ type: "follow", kind, value, alert }));
  }

  /** @param {Follow} follow */
  function wayToStories(follow) {
    const { kind, value } = follow;
    const actions = { opener, follow: () => unfollow(follow) };
    if (kind === "thread")
      return transport.thread && (() => openTimeline(value, transport, actions));
    return canBrowse && (() => browse(kind === "feed" ? { feed: value } : { text: value }));
  }

  /** @param {Follow} follow */
  function line(follow) {
    const { kind, value, title, alert, stories } = follow;
    const show = stories !== 0 && wayToStories(follow);
    const box = h("input", {
      type: "checkbox",
      checked: alert,
      "aria-label": `Alert for ${title}`,
      "data-focus": `alert ${kind} ${value}`,
      onchange: () => act({ type: "follow", kind, value, alert: !alert }),
    });
    const onclick = () => unfollow(follow);
    return row(
      show ? h("button", { class: "headline", onclick: show }, title) : title,
      KINDS[kind] + (stories === undefined ? "" : `, ${counted(stories, "story", "stories")} now`),
      h("label", { class: "check" }, box, "Alert"),
      h("button", { class: "chip", "aria-label": `Unfollow ${title}`, onclick }, "Unfollow"),
    );
  }

  /** @param {string} value */
  const add = (value) => act({ type: "follow", kind: "phrase", value });
  root.append(
    heading("Following", "News of these has a section of its own in each edition."),
    field("A name or a phrase", "Follow", add, { maxlength: 200 }),
    body,
  );
  events.addEventListener("digest", load, { signal });
  await load();
}
