// @ts-check

/**
 * The prose that a page shows, one paragraph a line. The browser copies this function into the
 * page, so it can use nothing from outside itself.
 * @param {string} url  The page that the daemon agreed to. If the tab has moved on, there is none.
 * @param {number} limit
 */
export function readText(url, limit) {
  if (location.href.split("#")[0] !== url || document.designMode === "on") return "";

  const TYPED = "form, input, textarea, select, output, [role=textbox], [role=search]";
  const AROUND =
    "nav, aside, footer, dialog, button, iframe, svg, video, figcaption, script, style, noscript," +
    " [role=navigation], [role=complementary], [role=contentinfo], [role=dialog], [role=banner]";
  const MAIN_SHARE = 0.75;
  const SHORTEST_PROSE = 60;

  /** @type {{text: string, linked: number, within: Element}[]} */
  const blocks = [];
  let [text, linked] = ["", 0];

  /** @param {Element} within */
  function endBlock(within) {
    text = text.replace(/\s+/g, " ").trim();
    if (text && 2 * linked <= text.length) blocks.push({ text, linked, within });
    [text, linked] = ["", 0];
  }

  /** @param {Element} element */
  function isLeftOut(element) {
    // Some sites wrap the whole page in a form.
    const isWrapper = element.matches("form") && element.querySelector("h1, main, article");
    const isEditable = element instanceof HTMLElement && element.isContentEditable;
    return isEditable || element.matches(AROUND) || (element.matches(TYPED) && !isWrapper);
  }

  /**
   * @param {Element} element
   * @param {Element} block
   */
  function walk(element, block) {
    const { display, visibility } = getComputedStyle(element);
    if (display === "none" || visibility === "hidden" || isLeftOut(element)) return;
    const isInline = /^(inline|contents|ruby|math|table-cell)/.test(display);
    const within = isInline ? block : element;
    if (!isInline) endBlock(block);
    if (element.matches("br, td, th")) text += " ";
    const isFolded = element.matches("details:not([open])");
    for (const node of isFolded ? element.querySelectorAll(":scope > summary") : element.childNodes)
      if (node instanceof Element) walk(node, within);
      else if (node instanceof Text) {
        text += node.data;
        if (element.closest("a[href]")) linked += node.data.trim().length;
      }
    if (!isInline) endBlock(element);
  }

  walk(document.body, document.body);

  // The article is the innermost element that holds most of the prose.
  /** @type {Map<Element, number>} */
  const prose = new Map();
  for (const { text, linked, within } of blocks.filter((b) => b.text.length >= SHORTEST_PROSE))
    for (let holder = within.parentElement; holder; holder = holder.parentElement)
      prose.set(holder, (prose.get(holder) ?? 0) + text.length - linked);
  const enough = MAIN_SHARE * (prose.get(document.body) ?? 0);
  /** @type {Element} */
  let main = document.body;
  for (const [holder, length] of prose)
    if (length >= enough && main.contains(holder)) main = holder;

  /** @param {Element} element */
  function mark(element) {
    if (element.matches("h1, h2, h3, h4, h5, h6")) return "# ";
    return element.closest("blockquote") ? "> " : element.matches("li") ? "- " : "";
  }

  const lines = blocks.filter((b) => main.contains(b.within)).map((b) => mark(b.within) + b.text);
  return lines.join("\n").slice(0, limit);
}
