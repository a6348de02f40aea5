/** A dropped folder goes to the daemon as one tar archive, so that it is one import to undo. */

const BLOCK = 512;
const MEDIA = /^(image|video|audio)\//;

/** What was dropped, with each folder as a file. Call it before the drop event ends. */
export function droppedFiles(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  return Promise.all(
    items.map(async (item) => {
      const entry = item.webkitGetAsEntry();
      if (!entry?.isDirectory) return item.getAsFile();
      const parts = [];
      for await (const [path, file] of filesIn(entry)) {
        if (!MEDIA.test(file.type)) parts.push(...member(path, file));
      }
      return new File([...parts, new Uint8Array(2 * BLOCK)], entry.name);
    }),
  );
}

async function* filesIn(folder, prefix = "") {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isDirectory) yield* filesIn(entry, `${path}/`);
      else yield [path, await new Promise((resolve, reject) => entry.file(resolve, reject))];
    }
  }
}

/** The path is a record of its own (GNU's type L), which lets it be of any length. */
function member(path, file) {
  return [...record("L", new Blob([path, "\0"])), ...record("0", file)];
}

function record(type, content) {
  const header = new Uint8Array(BLOCK);
  const write = (offset, text) => header.set(new TextEncoder().encode(text), offset);
  write(0, "file");
  write(124, content.size.toString(8).padStart(11, "0"));
  write(156, type);
  write(257, "ustar  ");
  // The checksum is taken with its own field full of spaces.
  write(148, " ".repeat(8));
  write(
    148,
    `${header
      .reduce((sum, byte) => sum + byte, 0)
      .toString(8)
      .padStart(6, "0")}\0`,
  );
  return [header, content, new Uint8Array((BLOCK - (content.size % BLOCK)) % BLOCK)];
}
