import { h } from "../dom.js";
import { buttonRow } from "./layout.js";

/** Subjects to start from, for a reader with no history. */
export function starterPicker(api, starters, saved) {
  const picked = new Set(starters.filter((starter) => starter.picked).map(({ name }) => name));
  function chip({ name }) {
    function onclick({ currentTarget }) {
      if (!picked.delete(name)) picked.add(name);
      currentTarget.setAttribute("aria-pressed", picked.has(name));
    }
    return h("button", { class: "chip", "aria-pressed": String(picked.has(name)), onclick }, name);
  }
  async function save() {
    await api.put("interests/starters", { names: [...picked] });
    await saved();
  }
  return h(
    "div",
    { class: "starters" },
    buttonRow(starters.map(chip)),
    buttonRow(h("button", { class: "primary", onclick: save }, "Use these subjects")),
  );
}
