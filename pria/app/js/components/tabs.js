import { fill, h } from "../dom.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** Each panel is `{label, draw}`, and is drawn afresh when its tab is chosen. */
export function tabs(name, panels, first, chosen) {
  const panel = h("div", { id: "tab-panel", role: "tabpanel", tabindex: "0" });
  const buttons = panels.map(({ label }, index) => {
    function onkeydown({ key }) {
      if (!(key in STEPS)) return;
      const next = (index + STEPS[key] + panels.length) % panels.length;
      choose(next);
      buttons[next].focus();
    }
    return h(
      "button",
      {
        id: `tab-${index}`,
        role: "tab",
        "aria-controls": panel.id,
        onclick: () => choose(index),
        onkeydown,
      },
      label,
    );
  });

  function choose(index) {
    buttons.forEach((button, other) => {
      button.setAttribute("aria-selected", other === index);
      button.tabIndex = other === index ? 0 : -1;
    });
    fill(panel, panels[index].draw()).setAttribute("aria-labelledby", buttons[index].id);
    // The tabs stick to the top of the window, but each list is read from its start.
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    chosen(index);
  }

  const element = h(
    "div",
    { class: "tabs" },
    h("div", { role: "tablist", "aria-label": name }, buttons),
    panel,
  );
  choose(first);
  return element;
}
