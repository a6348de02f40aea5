// @ts-check
/** Tells the daemon what the user deleted from the browser's history. */

import { call, connection } from "./daemon.js";

const MOST_URLS = 2000;
// Firefox reports a deletion one page at a time, and the daemon must see how much went at once.
const GATHER_MS = 1000;

/** @typedef {{urls: string[], everything: boolean}} Deleted */

let turn = Promise.resolve();
let timer = 0;

/** @param {{allHistory: boolean, urls?: string[]}} removed */
export function noteDeletion({ allHistory, urls = [] }) {
  inTurn(async () => {
    if (!(await connection())) return;
    const before = await waiting();
    const all = [...before.urls, ...urls];
    const everything = before.everything || allHistory || all.length > MOST_URLS;
    // Session storage is in memory only.
    await chrome.storage.session.set({ deleted: { urls: everything ? [] : all, everything } });
    clearTimeout(timer);
    timer = setTimeout(reportDeletions, GATHER_MS);
  });
}

/** What cannot be delivered waits for the next try. */
export function reportDeletions() {
  return inTurn(async () => {
    const deleted = await waiting();
    if (!deleted.everything && deleted.urls.length === 0) return;
    await call("deletions", deleted);
    await chrome.storage.session.remove("deleted");
  });
}

/** @returns {Promise<Deleted>} */
async function waiting() {
  const { deleted } = await chrome.storage.session.get("deleted");
  return /** @type {Deleted | undefined} */ (deleted) ?? { urls: [], everything: false };
}

/** @param {() => Promise<void>} step */
function inTurn(step) {
  return (turn = turn.then(step).catch(() => {}));
}
