/** Elements are built here and never parsed from strings, so text from a feed stays text. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * `h("button", { class: "primary", onclick }, "Save")`. An attribute or child that is null,
 * undefined or false is left out, and children may be nested arrays.
 */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

/** Replace an element's children. If focus was inside, it goes to the same `data-focus` name. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.focus;
  element.replaceChildren(...children.flat(Infinity).filter(present));
  if (focused) {
    element.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
  return element;
}

/** A link that tells the other site nothing. Anything but an http(s) address gives plain text. */
export function link(address, attributes, ...children) {
  if (!/^https?:\/\//i.test(address ?? ""))
    return h("span", { class: attributes?.class }, children);
  const outward = { href: address, target: "_blank", rel: "noopener noreferrer" };
  return h("a", { ...attributes, ...outward }, children);
}

/** A message from PrIA, with its `commands` set as code. */
export function advice(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (!present(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

function present(value) {
  return value !== null && value !== undefined && value !== false;
}
