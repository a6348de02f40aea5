/** Takes archives and exports as they were downloaded. */

import { advice, fill, h } from "../dom.js";
import { droppedFiles } from "../folders.js";
import { counted } from "../format.js";
import { fileButton } from "./files.js";
import { buttonRow } from "./layout.js";
import { toast } from "./toast.js";

export function dropZone(api, changed, signal) {
  const outcome = h("div", { role: "status" });

  async function receive(files) {
    const imports = [];
    fill(outcome);
    for (const file of files) {
      const line = outcome.appendChild(h("p", {}, `Reading ${file.name}…`));
      try {
        const report = await api.post("imports", file);
        imports.push(...report.imports);
        fill(
          line,
          `${file.name}: `,
          report.found > 0 &&
            `kept ${report.kept.toLocaleString()} of ${counted(report.found, "link")}. `,
          advice(report.notes.join(" ")),
        );
      } catch (error) {
        fill(line, h("span", { class: "failed" }, `${file.name}: `, advice(error.message)));
      }
    }
    await changed();
    if (imports.length > 0) toast("Imported.", () => undo(imports));
  }

  async function undo(imports) {
    for (const { id } of imports) await api.delete(`imports/${id}`);
    fill(outcome);
    await changed();
  }

  const zone = h(
    "div",
    { class: "drop-zone" },
    h("p", { class: "name" }, "Drop an archive, export or folder here"),
    h(
      "p",
      { class: "detail" },
      "X, Facebook, Mastodon, Google Takeout, Safari, Pocket, Instapaper, wallabag, bookmarks, OPML, or any CSV of addresses. It stays on this machine.",
    ),
    buttonRow(fileButton("Choose files", receive)),
    outcome,
  );

  // The whole window takes the drop: a near miss would make the browser open the file instead.
  const onFiles = (type, handle) =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        zone.classList.toggle("over", type === "dragover");
        handle?.(event.dataTransfer);
      },
      { signal },
    );
  onFiles("dragover");
  onFiles("dragleave");
  onFiles("drop", (transfer) => droppedFiles(transfer).then(receive));
  return zone;
}
