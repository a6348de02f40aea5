/** Shows the view that the address names. The address and the title never say more than that. */

import { empty } from "./components/layout.js";
import { resetToasts } from "./components/toast.js";
import { fill, h } from "./dom.js";
import { bindViewKeys } from "./keys.js";
import { notAnswering } from "./laptop.js";

export function startRouter(transport, events) {
  const main = document.getElementById("main");
  let visit;

  async function show() {
    visit?.abort();
    const { signal } = (visit = new AbortController());
    const { views } = transport;
    const view = views.find(({ id }) => location.hash === `#/${id}`) ?? views[0];
    drawSections(views, view);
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
        empty("That did not work", error.message, retry),
      );
    }
    if (!signal.aborted) main.removeAttribute("aria-busy");
  }

  addEventListener("hashchange", () => {
    resetToasts();
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
    show();
  });
  events.addEventListener("views", show);
  // The tab may have been open since yesterday.
  document.addEventListener("visibilitychange", drawDate);
  drawDate();
  show();
}

function drawDate() {
  const date = new Date().toLocaleDateString(undefined, {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  fill(document.getElementById("dateline"), date);
}

function drawSections(views, current) {
  const links = views.map((view) =>
    h("a", { href: `#/${view.id}`, "aria-current": view === current && "page" }, view.label),
  );
  fill(document.getElementById("sections"), views.length > 1 && links);
}
