import { confirmed } from "../components/dialog.js";
import { dropZone } from "../components/drop-zone.js";
import { field } from "../components/field.js";
import { downloadButton, fileButton } from "../components/files.js";
import { buttonRow, heading, row, rows, section } from "../components/layout.js";
import { toast } from "../components/toast.js";
import { advice, fill, h } from "../dom.js";
import { age, counted } from "../format.js";
import { afterEachJob } from "../status.js";

export async function render(root, { transport: { api }, signal }) {
  const [historyList, feedList, editionChoice] = [
    h("div"),
    h("div"),
    h("label", { class: "choice" }),
  ];
  const { demo } = await api.get("status");
  const expectJob = afterEachJob(api, signal, draw);

  async function draw() {
    const { history, feeds, accounts, edition, editions } = await api.get("sources");
    const reading = [...history.map(historyRow), ...accounts.map(accountRow)];
    fill(
      historyList,
      rows(reading) || h("p", { class: "detail footnote" }, "No browser history has been found."),
    );
    const failingFirst = feeds.toSorted((a, b) => Boolean(b.error) - Boolean(a.error));
    fill(
      feedList,
      rows(failingFirst.map(feedRow)) ||
        h(
          "p",
          { class: "detail footnote" },
          demo
            ? "The demo’s stories are bundled with it, so it follows no feed."
            : "There are no feeds.",
        ),
    );
    const options = editions.map(({ code, name }) =>
      h("option", { value: code, selected: code === edition }, name),
    );
    const onchange = ({ target }) =>
      change(setEdition(target.value), "Edition changed.", () => setEdition(edition));
    fill(editionChoice, "Edition", h("select", { "data-focus": "edition", onchange }, options));
  }

  async function changed() {
    await draw();
    expectJob();
  }

  async function change(request, message, undo) {
    await request;
    await changed();
    toast(message, undo && (() => undo().then(changed)));
  }

  const setEdition = (code) => api.put("edition", { code });

  async function addFeeds(request) {
    const { added, failing, refused } = await request;
    await changed();
    async function undo() {
      for (const url of added) await api.post("feeds/remove", { url });
      await changed();
    }
    const outcome = added.length > 0 ? `Added ${counted(added.length, "feed")}.` : "No new feed.";
    const unusable =
      refused.length > 0
        ? ` Left out ${counted(refused.length, "entry", "entries")} with no web address.`
        : "";
    const warning = failing.length > 0 ? ` ${failing[0].error}` : "";
    toast(outcome + warning + unusable, added.length > 0 && undo);
  }

  async function addOpml(files) {
    for (const file of files) await addFeeds(api.post("feeds/opml", file));
  }

  function feedRow({ url, title, items, error, fetched_at }) {
    const name = title || url;
    const onclick = () =>
      change(api.post("feeds/remove", { url }), `Removed ${name}.`, () =>
        api.post("feeds", { url }),
      );
    const remove = h(
      "button",
      { class: "quiet", "aria-label": `Remove ${name}`, onclick },
      "Remove",
    );
    return row(name, health(error, fetched_at, counted(items, "item")), remove);
  }

  function historyRow({ id, kind, name, pages, error, scanned_at }) {
    async function onclick() {
      if (
        !(await confirmed(
          `Undo the import of ${name}?`,
          "Pages that came only from it are erased.",
          "Undo the import",
        ))
      )
        return;
      await change(api.delete(`imports/${id}`), "The import is undone.");
    }
    const undo =
      kind === "import" &&
      h(
        "button",
        { class: "quiet", "aria-label": `Undo import of ${name}`, onclick },
        "Undo import",
      );
    return row(name, health(error, scanned_at, counted(pages, "page")), undo);
  }

  root.append(
    heading("Sources", "Where your reading and the news come from."),
    section("Your reading", historyList, dropZone(api, changed, signal)),
    section(
      "News feeds",
      field("A site or feed address", "Add", (url) => addFeeds(api.post("feeds", { url })), {
        placeholder: "example.org",
        inputmode: "url",
      }),
      buttonRow(
        fileButton("Import OPML", addOpml),
        downloadButton("Export OPML", api, "feeds/opml", "pria.opml"),
      ),
      editionChoice,
      feedList,
    ),
  );
  await draw();
}

function accountRow({ name, error, synced_at }) {
  return row(name, health(error, synced_at, "Account"));
}

function health(error, time, amount) {
  if (error) return h("span", { class: "failed" }, advice(error));
  return time ? `${amount} · read ${age(time)}` : amount;
}
