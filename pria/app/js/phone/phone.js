// @ts-check
/** The transport on a phone. It reads what is stored, so it never waits for the network. */

import { readerActions } from "../components/reader.js";
import { complain } from "../components/toast.js";
import { counted } from "../format.js";
import { VIEWS } from "../views/index.js";
import { fromBase64Url } from "./bytes.js";
import { connect } from "./connection.js";
import { stopMornings } from "./morning.js";
import { nameOf } from "./outcomes.js";
import { everyCard } from "./overlay.js";
import { recall } from "./recall.js";
import { pause } from "./routes.js";
import { inView } from "./sitting.js";
import { change, enclosure, read } from "./storage.js";
import { installWorker } from "./worker.js";

/** @import { Action, Card, CardAction, Signals, Transport } from "../types.js" */
/** @import { Recall } from "../recall-types.js" */
/** @import { Phone, Reach, State } from "./types.js" */

const NEW_ORDER_WAIT_MS = 1000;
const REORDERING = ["like", "dislike", "clear", "mute", "unmute", "follow", "unfollow"];

const PAIR = { id: "pair", label: "Pair", load: () => import("./pair-view.js") };
const ADD = { id: "add", label: "Add", load: () => import("./add-view.js") };
const THIS_PHONE = { id: "phone", label: "Phone", load: () => import("./settings-view.js") };

/**
 * @param {Signals} signals
 * @returns {Promise<Transport>}
 */
export async function startPhone(signals) {
  let code = takeCode();
  const worker = installWorker(() => code);
  const connection = connect(await read(), exchanged);
  const view = () => inView(connection.state);

  /** @param {State} before */
  function exchanged(before) {
    const { link, letter, outcomes } = connection.state;
    if (link) code = null;
    if (before.link && !link) void stopMornings();
    if (link && before.link?.relay !== link.relay) void worker.update();
    // What was forgotten leaves the screen at once, even under someone who is reading.
    if (before.letter?.forgettings !== letter?.forgettings) signals.viewsChanged();
    else if (letter) signals.digestChanged();
    const refused = outcomes.find((o) => o.refusal && o.number > (before.outcomes[0]?.number ?? 0));
    if (refused) complain(`${nameOf(refused)} was not taken. ${refused.refusal}`);
  }

  /** @param {number} more */
  function digest(more) {
    const { digest } = view();
    const notice = noticeFor(connection.reach, waiting()) ?? digest.notice;
    return {
      ...digest,
      notice,
      cards: digest.cards.slice(0, digest.size + more).map(withReadable),
    };
  }

  /** @type {Transport["act"]} */
  async function act(action, more, card) {
    if (action.type === "renew") {
      connection.state = await change(() => ({ sitting: undefined }));
    } else {
      const { heard } = await connection.record(withCopy(action, card));
      if (connection.reach === "laptop" && REORDERING.includes(action.type))
        await Promise.race([heard, pause(NEW_ORDER_WAIT_MS)]);
    }
    return digest(more);
  }

  const waiting = () => connection.state.events.filter(({ action }) => action.type !== "seen");

  /** @param {string} name */
  function stampOf(name) {
    const { letter, sitting, holds } = connection.state;
    const stamp = letter?.enclosures?.[name] ?? sitting?.letter?.enclosures[name];
    return stamp && holds.includes(stamp) ? stamp : null;
  }

  /** @param {Card} card */
  const isReadable = ({ id }) => connection.reach === "laptop" || stampOf(`text/${id}`) !== null;

  /** @param {Card} card  A card is drawn again only when it changes. */
  const withReadable = (card) => ({ ...card, readable: isReadable(card) });

  /** @type {(action: CardAction) => CardAction} */
  const whereItWorks = (action) => ({
    ...action,
    offered: (card) => action.offered(card) && isReadable(card),
  });

  const remembered = recall(view, () => connection.reach);

  /** @type {Transport & Recall & {phone: Phone}} */
  const transport = {
    kind: "phone",
    get views() {
      const { today, saved, search, earlier, following, blind } = VIEWS;
      const minor = [earlier, following, blind, THIS_PHONE].map((v) => ({ ...v, minor: true }));
      return connection.state.letter ? [today, saved, search, ADD, ...minor] : [PAIR];
    },
    digest: async (more) => digest(more),
    act,
    saved: async () => view().saved.map(withReadable),
    earlier: async () => view().earlier.map(withReadable),
    blind: async () => view().blind,
    refresh: () => connection.sync(),
    async thread(id) {
      const letter = view();
      const wanted = everyCard(letter).find((card) => card.id === id)?.thread?.id ?? id;
      const thread = letter.threads.find((each) => each.id === wanted);
      if (!thread) throw new Error("This phone has only the timelines of the edition's cards.");
      return thread;
    },
    async picture(id) {
      const stamp = stampOf(`picture/${id}`);
      const picture = stamp && (await enclosure(stamp));
      return picture ? new Blob([fromBase64Url(picture)], { type: "image/webp" }) : null;
    },
    ...remembered,
    async keepText(story) {
      const stamp = stampOf(`text/${story}`);
      if (!stamp) return remembered.keepText(story).finally(connection.sync);
      const card = everyCard(view()).find(({ id }) => id === story);
      await act({ type: "save", id: story, with_text: true }, 0, card);
      signals.digestChanged();
      return { ...(await enclosure(stamp)), kept: true };
    },
    phone: { connection, waiting, installed: worker.done, offeredCode: () => code },
  };
  transport.cardActions = readerActions(transport).map(whereItWorks);

  addEventListener("hashchange", () => (code = takeCode() ?? code));
  void connection.sync();
  return transport;
}

/** The code leaves the address at once, so that it is neither bookmarked nor shared. */
function takeCode() {
  if (!location.hash.startsWith("#pair=")) return null;
  const { href } = location;
  history.replaceState(null, "", location.pathname);
  return href;
}

/**
 * Enough for the story to count even if it has left the news when the laptop hears of it.
 * @param {Action} action
 * @param {Card} [card]
 */
function withCopy(action, card) {
  if (!card || action.id !== card.id) return action;
  /** @type {(text: string, length: number) => string} */
  const clip = (text, length) => [...text].slice(0, length).join("");
  const [title, summary] = [clip(card.title, 400), clip(card.summary, 400)];
  return { ...action, card: { title, summary, url: card.url, source: clip(card.source, 200) } };
}

/**
 * @param {Reach | null} reach
 * @param {unknown[]} waiting
 */
function noticeFor(reach, { length }) {
  if (reach === "refused")
    return "This phone was turned away. If that goes on, unpair it under Phone and pair it again.";
  if (reach !== "unreachable") return null;
  return length > 0 ? `Offline. ${counted(length, "action")} will be sent later.` : "Offline.";
}
