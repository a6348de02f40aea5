import { advice, h } from "../dom.js";
import { buttonRow } from "./layout.js";

/** Open a modal sheet. It leaves the page when it closes, and focus goes back where it was. */
export function openDialog(title, ...children) {
  const close = h("button", { class: "quiet", onclick: () => dialog.close() }, "Close");
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    h("div", {}, h("header", {}, h("h2", {}, title), close), children),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Ask before something that cannot be undone. Resolves to the answer. */
export function confirmed(title, text, verb) {
  return new Promise((resolve) => {
    const yes = h("button", { class: "danger", onclick: () => dialog.close("yes") }, verb);
    const no = h("button", { onclick: () => dialog.close() }, "Cancel");
    const dialog = openDialog(title, h("p", {}, advice(text)), buttonRow(yes, no));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
