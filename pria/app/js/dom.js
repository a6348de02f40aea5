// @ts-check
/** Elements are built here and never parsed from strings, so text from a feed stays text. */

/**
 * @typedef {Node | string | number | boolean | null | undefined} Leaf
 * @typedef {Leaf | ReadonlyArray<unknown>} Child  Lists hold more children, to any depth.
 * @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value
 * @typedef {Record<string, Value>} Attributes  A name that starts with "on" takes a listener.
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * `h("button", { class: "primary", onclick }, "Save")`. An attribute or child that is null,
 * undefined or false is left out, and children may be nested arrays.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * Replace an element's children. If focus was inside, it goes to the same `data-focus` name.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  keepingFocus(element, () => element.replaceChildren(...nodes(children)));
  return element;
}

/**
 * @param {Element} element
 * @param {() => unknown} change  May move or replace what has the focus inside `element`.
 */
export function keepingFocus(element, change) {
  const active = document.activeElement;
  const focused = element.contains(active) && active?.getAttribute("data-focus");
  change();
  if (focused) focusOn(element.querySelector(`[data-focus="${CSS.escape(focused)}"]`));
}

/**
 * Move the focus without moving the page.
 * @param {Element | null | undefined} element
 */
export function focusOn(element) {
  if (element instanceof HTMLElement || element instanceof SVGElement)
    element.focus({ preventScroll: true });
}

/**
 * An element that index.html is known to hold.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A link that tells the other site nothing. Anything but an http(s) address gives plain text.
 * @param {string | null | undefined} address
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function link(address, attributes, ...children) {
  if (!/^https?:\/\//i.test(address ?? ""))
    return h("span", { class: attributes?.class }, children);
  const outward = { href: address, target: "_blank", rel: "noopener noreferrer" };
  return h("a", { ...attributes, ...outward }, children);
}

/**
 * A message from PrIA, with its `commands` set as code.
 * @param {string} text
 */
export function advice(text) {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/**
 * @template {Element} Built
 * @param {Built} element
 * @param {Attributes | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {unknown} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (!present(child)) return [];
  return [child instanceof Node ? child : String(child)];
}

/** @param {unknown} value */
function present(value) {
  return value !== null && value !== undefined && value !== false;
}
