/** The transport on a phone. It reads what is stored, so it never waits for the network. */

import { age, counted } from "../format.js";
import { VIEWS } from "../views/index.js";
import { exchange, pause } from "./exchange.js";
import { stopMornings } from "./morning.js";
import { overlaid } from "./overlay.js";
import { enqueue } from "./queue.js";
import { change, ERASED, read } from "./storage.js";

const EXCHANGE_EVERY_MS = 2 * 60_000;
const NEW_ORDER_WAIT_MS = 1000;
const STALE_MS = 3 * 3_600_000;

const PAIR = { id: "pair", label: "Pair", load: () => import("./pair-view.js") };
const ADD = { id: "add", label: "Add", load: () => import("./add-view.js") };
const THIS_PHONE = { id: "phone", label: "Phone", load: () => import("./settings-view.js") };

export async function startPhone(signals) {
  const install = installWorker(() => code);
  let state = await read();
  let route = null;
  let code = takeCode();

  /** Exchange, and tell the views if that changed what they show. */
  async function sync({ laptopOnly = false, isAwaited = () => false } = {}) {
    const before = state;
    const shown = current();
    route = await exchange(laptopOnly);
    state = await read();
    if (state.link) code = null;
    if (before.link && !state.link) stopMornings();
    // What was forgotten leaves the screen at once, even under someone who is reading.
    if (before.letter?.forgettings !== state.letter?.forgettings) signals.viewsChanged();
    else if (looksOf(shown) !== looksOf(current()) && !isAwaited()) signals.digestChanged();
    if (state.link && before.link?.relay !== state.link.relay) install.update();
    const moreToSend = state.events.length > 0 && state.events.length < before.events.length;
    if (moreToSend) await sync({ laptopOnly });
  }

  function current() {
    if (!state.letter) return null;
    const view = overlaid(state.letter, state.events);
    view.digest.notice = noticeFor(view.digest, route, state.events.length);
    return view;
  }

  function digest(n) {
    if (!state.letter) throw new Error("This phone is no longer paired.");
    const { digest } = current();
    return { ...digest, cards: digest.cards.slice(0, n) };
  }

  async function act(action, n, card) {
    state = await enqueue(card ? { ...action, card: copyOf(card) } : action);
    // Only the laptop hears at once. The relay is never told when something was done.
    if (route === "laptop") {
      let waiting = true;
      await Promise.race([
        sync({ laptopOnly: true, isAwaited: () => waiting }),
        pause(NEW_ORDER_WAIT_MS),
      ]);
      waiting = false;
    }
    return digest(n);
  }

  addEventListener("hashchange", () => (code = takeCode() ?? code));
  addEventListener("online", () => sync());
  document.addEventListener("visibilitychange", () => sync());
  setInterval(() => document.hidden || sync(), EXCHANGE_EVERY_MS);
  sync();

  return {
    kind: "phone",
    get views() {
      return state.letter ? [VIEWS.today, VIEWS.saved, VIEWS.blind, ADD, THIS_PHONE] : [PAIR];
    },
    digest: async (n) => digest(n),
    act,
    saved: async () => current().saved,
    blind: async () => current().blind,
    refresh: () => sync(),
    phone: {
      installed: install.done,
      offeredCode: () => code,
      status: () => ({
        route,
        waiting: state.events.length,
        relay: state.link.relay,
        pushKey: state.letter.push_key,
      }),
      async unpair() {
        await stopMornings();
        state = await change(() => ERASED);
        signals.viewsChanged();
      },
    },
  };
}

/** A notice that has scrolled out of sight is no reason to offer a new edition. */
function looksOf(view) {
  return JSON.stringify(view, (name, value) => (name === "notice" && scrollY > 0 ? null : value));
}

/** The code leaves the address at once, so that it is neither bookmarked nor shared. */
function takeCode() {
  if (!location.hash.startsWith("#pair=")) return null;
  const { href } = location;
  history.replaceState(null, "", location.pathname);
  return href;
}

function installWorker(unusedCode) {
  const { serviceWorker } = navigator;
  // A new version brings a new policy, which names the relay, and a page cannot mix versions.
  let { controller } = serviceWorker;
  serviceWorker.addEventListener("controllerchange", () => {
    if (controller) {
      history.replaceState(null, "", unusedCode() ?? location.href);
      location.reload();
    }
    ({ controller } = serviceWorker);
  });
  const registration = serviceWorker.register("sw.js", { type: "module" }).catch(() => null);
  return {
    done: async () => Boolean(await registration) && Boolean(await serviceWorker.ready),
    update: async () => (await registration)?.update().catch(() => {}),
  };
}

/** Enough for the story to count even if it has left the news when the laptop hears of it. */
function copyOf({ title, summary, url, source }) {
  const clip = (text, length) => [...text].slice(0, length).join("");
  return { title: clip(title, 400), summary: clip(summary, 400), url, source: clip(source, 200) };
}

function noticeFor({ made_at, notice }, route, waiting) {
  const ranked = made_at ? `These stories were ranked ${age(made_at)}.` : "";
  const kept = waiting > 0 ? `${counted(waiting, "action")} will be sent later.` : "";
  if (route === "refused")
    return `This phone was turned away. ${ranked} If that goes on, unpair it under Phone and pair it again.`;
  if (route === "unreachable") return `Offline. ${ranked} ${kept}`.trim();
  return Date.now() - Date.parse(made_at) > STALE_MS ? ranked : notice;
}
