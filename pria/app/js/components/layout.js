/** The few shapes that every view is made of. */

import { advice, h } from "../dom.js";

export function heading(title, standfirst) {
  return h(
    "header",
    { class: "heading" },
    h("h1", {}, title),
    standfirst && h("p", {}, standfirst),
  );
}

export function section(title, ...children) {
  return h("section", {}, h("h2", {}, title), children);
}

export function notice(text, ...buttons) {
  return h(
    "div",
    { class: "notice" },
    h("p", {}, advice(text)),
    buttons.some(Boolean) && buttonRow(buttons),
  );
}

export function empty(title, text, ...children) {
  return h("div", { class: "empty" }, h("h2", {}, title), h("p", {}, advice(text)), children);
}

export function buttonRow(...buttons) {
  return h("div", { class: "buttons" }, buttons);
}

/** One line of a `ul.rows`: a name, a quieter detail below it, and controls beside them. */
export function row(name, detail, ...controls) {
  const text = h(
    "div",
    {},
    h("div", { class: "name" }, name),
    detail && h("div", { class: "detail" }, detail),
  );
  return h("li", {}, text, controls);
}

export function rows(items) {
  return items.length > 0 && h("ul", { class: "rows" }, items);
}
