import { empty } from "../components/layout.js";
import { h } from "../dom.js";

export function render(root) {
  root.append(
    h("h1", { class: "unseen" }, "Sign in"),
    empty(
      "This window is not signed in",
      "Run `pria open` in a terminal. Only you can, so nobody else can read this paper.",
    ),
  );
}
