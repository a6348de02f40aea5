import { confirmed } from "../components/dialog.js";
import { field } from "../components/field.js";
import { heading, row, rows } from "../components/layout.js";
import { toast } from "../components/toast.js";
import { fill, h, link } from "../dom.js";
import { counted, day } from "../format.js";

export function render(root, { transport: { api } }) {
  const outcome = h("p", { class: "detail", role: "status" });
  const results = h("div");

  async function search(text) {
    fill(outcome, "Searching…");
    const pages = await api.post("search", { text }).finally(() => fill(outcome));
    fill(
      outcome,
      pages.length
        ? `${counted(pages.length, "page")}, best match first`
        : "Nothing that you have read matches.",
    );
    fill(results, rows(pages.map(result)));
  }

  function result({ title, url, site, read_at }) {
    async function onclick() {
      if (!(await confirmed("Forget this page?", `“${title}” leaves PrIA for good.`, "Forget")))
        return;
      await api.post("privacy/forget", { target: url });
      line.remove();
      toast("Forgotten.");
    }
    const forget = h(
      "button",
      { class: "quiet", "aria-label": `Forget ${title}`, onclick },
      "Forget",
    );
    const line = row(link(url, { dir: "auto" }, title || url), `${site} · ${day(read_at)}`, forget);
    return line;
  }

  const box = field("What do you remember of it?", "Search", search, {
    type: "search",
    maxlength: 500,
    placeholder: "that piece about sleep last month",
  });
  root.append(
    heading(
      "Search",
      "Find something that you read, by its words, its meaning, its site or its date.",
    ),
    box,
    outcome,
    results,
  );
  box.querySelector("input").focus();
}
