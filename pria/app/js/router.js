// @ts-check
/** Shows the view that the address names. The address and the title never say more than that. */

import { empty } from "./components/layout.js";
import { resetToasts } from "./components/toast.js";
import { byId, fill, focusOn, h } from "./dom.js";
import { weekday } from "./format.js";
import { bindViewKeys } from "./keys.js";
import { notAnswering } from "./laptop.js";

/** @import { Transport, View } from "./types.js" */

/**
 * @param {Transport} transport
 * @param {EventTarget} events
 */
export function startRouter(transport, events) {
  const main = byId("main");
  /** @type {AbortController | undefined} */
  let visit;

  async function show() {
    visit?.abort();
    const { signal } = (visit = new AbortController());
    const { views } = transport;
    const view = views.find(({ id }) => location.hash === `#/${id}`) ?? views[0];
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    drawSections(views, view);
    drawFoot(views.length > 1 && transport.signOut);
    bindViewKeys(views, signal);
    document.title = `${view.label} · PrIA`;
    const root = h("div", { class: `view view-${view.id}` });
    fill(main, root);
    main.setAttribute("aria-busy", "true");
    try {
      const { render } = await view.load().catch(notAnswering);
      await render(root, { transport, events, signal });
    } catch (error) {
      const retry = h("button", { onclick: () => location.reload() }, "Try again");
      fill(
        root,
        h("h1", { class: "unseen" }, view.label),
        empty("That did not work", /** @type {Error} */ (error).message, retry),
      );
    }
    if (!signal.aborted) main.removeAttribute("aria-busy");
  }

  addEventListener("hashchange", () => {
    resetToasts();
    show();
    scrollTo(0, 0);
    focusOn(main);
  });
  events.addEventListener("views", show);
  // The tab may have been open since yesterday.
  document.addEventListener("visibilitychange", drawDate);
  drawDate();
  show();
}

function drawDate() {
  fill(byId("dateline"), weekday(new Date()));
}

/**
 * @param {View[]} views
 * @param {View} current
 */
function drawSections(views, current) {
  /** @param {View} view */
  const link = (view) =>
    h("a", { href: `#/${view.id}`, "aria-current": view === current && "page" }, view.label);
  /** @param {boolean} minor */
  function group(minor) {
    const some = views.filter((view) => Boolean(view.minor) === minor);
    return some.length > 0 && h("div", { class: minor ? "minor" : "major" }, some.map(link));
  }
  fill(byId("sections"), views.length > 1 && [group(false), group(true)]);
}

/** @param {Transport["signOut"] | false} signOut */
function drawFoot(signOut) {
  const button =
    signOut && h("button", { class: "quiet", onclick: signOut }, "Sign out of all browsers");
  fill(byId("foot"), button);
}
