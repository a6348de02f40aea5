// @ts-check
/** @import { Api, App } from "../types.js" */
/** @import { Feeds } from "../components/feed-list.js" */

import { dropZone } from "../components/drop-zone.js";
import { extensionSection } from "../components/extension.js";
import { feedList, health } from "../components/feed-list.js";
import { heading, row, rows, section } from "../components/layout.js";
import { confirmedLoss } from "../components/loss.js";
import { learntSites } from "../components/site-panel.js";
import { toast } from "../components/toast.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { afterEachJob } from "../status.js";

/**
 * @typedef {{id: number, kind: string, name: string, pages: number, error: string | null,
 *   scanned_at: string | null}} History
 * @typedef {{name: string, error: string | null, synced_at: string | null}} Account
 * @typedef {Feeds & {history: History[], accounts: Account[]}} Sources
 */

/**
 * @param {HTMLElement} root
 * @param {App} app
 */
export async function render(root, { transport, signal }) {
  const api = /** @type {Api} */ (transport.api);
  const historyList = h("div");
  const { demo } = await api.get("status");
  const expectJob = afterEachJob(api, signal, draw);
  const sites = learntSites(api);
  const feeds = feedList(transport, api, changed, demo);

  async function draw() {
    /** @type {Sources} */
    const sources = await api.get("sources");
    const accounts = sources.accounts.map(({ name, error, synced_at }) =>
      row(name, health(error, synced_at, "Account")),
    );
    fill(
      historyList,
      rows([...sources.history.map(historyRow), ...accounts]) ||
        h("p", { class: "detail footnote" }, "No browser history has been found."),
    );
    await Promise.all([feeds.draw(sources), sites.draw()]);
  }

  async function changed() {
    await draw();
    expectJob();
  }

  /** @param {History} source */
  function historyRow({ id, kind, name, pages, error, scanned_at }) {
    async function onclick() {
      const loss = await api.post("privacy/preview", { action: "import", target: String(id) });
      if (!(await confirmedLoss(`Undo the import of ${name}?`, loss, "Undo the import"))) return;
      await api.delete(`imports/${id}`);
      await changed();
      toast("The import is undone.");
    }
    const label = `Undo import of ${name}`;
    const undo =
      kind === "import" &&
      h("button", { class: "quiet", "aria-label": label, onclick }, "Undo import");
    return row(name, health(error, scanned_at, counted(pages, "page")), undo);
  }

  root.append(
    heading("Sources", "Where your reading and the news come from."),
    section("Your reading", historyList, dropZone(api, changed, signal)),
    ...feeds.sections,
    sites.section,
    extensionSection(api, signal),
  );
  await draw();
}
