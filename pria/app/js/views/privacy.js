import { confirmed } from "../components/dialog.js";
import { field } from "../components/field.js";
import { downloadButton } from "../components/files.js";
import { buttonRow, heading, notice, row, rows, section } from "../components/layout.js";
import { ledgerSection } from "../components/ledger.js";
import { toast } from "../components/toast.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";

export async function render(root, { transport: { api } }) {
  const body = h("div");

  async function draw() {
    const [report, { held }] = await Promise.all([api.get("privacy"), api.get("status")]);
    fill(
      body,
      held > 0 && heldNotice(held),
      ledgerSection(report.ledger, report.proxy),
      historySection(report.history),
      section(
        "Pause",
        h(
          "p",
          {},
          report.paused
            ? "Learning is paused. What you read now will never be added."
            : "PrIA is learning from what you read.",
        ),
        buttonRow(
          h(
            "button",
            { "data-focus": "pause", onclick: () => setPaused(!report.paused) },
            report.paused ? "Resume learning" : "Pause learning",
          ),
        ),
      ),
      section(
        "Excluded sites",
        rows(
          report.excluded.map((site) =>
            row(
              site,
              null,
              h(
                "button",
                { class: "quiet", "aria-label": `Allow ${site}`, onclick: () => allow(site) },
                "Allow",
              ),
            ),
          ),
        ),
        field("A site that PrIA must never learn from", "Exclude", exclude, {
          placeholder: "example.org",
          inputmode: "url",
        }),
      ),
      section(
        "Forget",
        field("A page’s address, or a whole site", "Forget", forget, { inputmode: "url" }),
      ),
      section(
        "Your data",
        h(
          "p",
          {},
          `The store is encrypted, and its key is in the ${report.key}. An export is not encrypted.`,
        ),
        buttonRow(
          downloadButton("Export everything", api, "privacy/export", "pria.json"),
          h("button", { class: "danger", onclick: erase }, "Erase everything"),
        ),
      ),
    );
  }

  async function change(request, message, undo) {
    await request;
    await draw();
    toast(message, undo);
  }

  function setPaused(paused) {
    return change(api.put("privacy/paused", { paused }), paused ? "Paused." : "Resumed.", () =>
      api.put("privacy/paused", { paused: !paused }).then(draw),
    );
  }

  function allow(site) {
    const set = (excluded) => api.put("privacy/excluded", { site, excluded });
    return change(set(false), `${site} is allowed again.`, () => set(true).then(draw));
  }

  async function exclude(site) {
    if (
      !(await confirmed(
        `Exclude ${site}?`,
        "What PrIA already holds from this site is erased too.",
        "Exclude",
      ))
    )
      return;
    await change(api.put("privacy/excluded", { site, excluded: true }), `Excluded ${site}.`);
  }

  async function forget(target) {
    if (
      !(await confirmed(
        `Forget ${target}?`,
        "It leaves the store, the profile and your phones. This cannot be undone.",
        "Forget",
      ))
    )
      return;
    const { pages } = await api.post("privacy/forget", { target });
    await draw();
    toast(`Forgot ${counted(pages, "page")}.`);
  }

  async function erase() {
    const warning =
      "PrIA erases all that it has learnt, and pauses learning. Your browsers’ own history is not touched. This cannot be undone.";
    if (await confirmed("Erase everything?", warning, "Erase everything")) {
      await change(api.post("privacy/erase", { confirm: "erase" }), "Everything is erased.");
    }
  }

  function heldNotice(held) {
    async function eraseHeld() {
      if (
        !(await confirmed(
          `Erase ${counted(held, "page")}?`,
          "PrIA may hold the only copy.",
          "Erase",
        ))
      )
        return;
      await change(api.post("privacy/held", { erase: true }), "Erased.");
    }
    return notice(
      `${counted(held, "page")} vanished from a browser all at once. They are out of ranking and search until you decide.`,
      h(
        "button",
        { onclick: () => change(api.post("privacy/held", { erase: false }), "Kept.") },
        "Keep them",
      ),
      h("button", { class: "danger", onclick: eraseHeld }, "Erase them"),
    );
  }

  root.append(
    heading(
      "Privacy",
      "What PrIA asks of the network does not depend on what you read. Here is the record.",
    ),
    body,
  );
  await draw();
}

function historySection({ found, kept, skipped }) {
  const dropped = Object.entries(skipped).sort(([, a], [, b]) => b - a);
  const most = Math.max(kept, ...Object.values(skipped));
  const line = (label, count, kind) =>
    h(
      "tr",
      { class: kind },
      h("th", { scope: "row" }, label),
      h("td", {}, bar(count / most)),
      h("td", {}, count.toLocaleString()),
    );
  return section(
    "What was kept from your history",
    h(
      "p",
      {},
      found === 0
        ? "No history has been read yet."
        : `Of ${counted(found, "visit")}, ${kept.toLocaleString()} looked like reading. The rest were dropped before anything was stored.`,
    ),
    found > 0 &&
      h(
        "table",
        { class: "figures tally" },
        h(
          "tbody",
          {},
          line("Kept", kept, "kept"),
          dropped.map(([reason, count]) => line(reason, count)),
        ),
      ),
  );
}

function bar(share) {
  const element = h("div", { class: "bar" });
  element.style.width = `${share * 100}%`;
  return element;
}
