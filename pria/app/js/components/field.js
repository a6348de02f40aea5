import { h } from "../dom.js";

/** A labelled line of text and its button. The text is cleared once `submit` has succeeded. */
export function field(label, verb, submit, attributes) {
  const id = `field-${label.toLowerCase().replace(/\W+/g, "-")}`;
  // No name and no autocomplete: the text must reach neither an address nor the browser's store.
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const input = h("input", { id, required: true, "data-focus": id, ...plain, ...attributes });
  const button = h("button", {}, verb);
  async function onsubmit(event) {
    event.preventDefault();
    if (button.disabled || !input.value.trim()) return;
    button.disabled = true;
    try {
      await submit(input.value.trim());
      if (input.type !== "search") input.value = "";
    } finally {
      button.disabled = false;
    }
  }
  return h("form", { class: "field", onsubmit }, h("label", { for: id }, label), input, button);
}
