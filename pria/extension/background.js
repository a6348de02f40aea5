// @ts-check
/**
 * Stands between the pages and the daemon. A page's text is read only after the daemon, given the
 * address and title, has asked for it.
 *
 * @typedef {object} Report  What a page says of itself.
 * @property {"visit" | "time" | "save" | "forget" | "never"} type
 * @property {string} url
 * @property {string} title
 * @property {number} at
 * @property {number} seconds
 * @property {boolean} typed  Whether the user has typed anything into it.
 *
 * @typedef {object} Standing
 * @property {string} state
 * @property {string} [reason]
 * @property {string} [site]
 * @property {boolean} [saved]
 * @property {boolean} [wants_text]
 */

import { call, connect, connection, isOurDaemon, standingAfter } from "./daemon.js";
import { noteDeletion, reportDeletions } from "./deletions.js";
import { readText } from "./text.js";

const MAX_TEXT = 500_000;
const MAX_TITLE = 2000;

chrome.history.onVisitRemoved.addListener(noteDeletion);

chrome.runtime.onMessage.addListener((message, { tab, url }, reply) => {
  if (tab?.id === undefined || tab.incognito || !url) return false;
  const isOffer = message.type === "find" || message.type === "connect";
  (isOffer ? meetApp(new URL(url), message) : follow(tab.id, message)).then(reply);
  return true;
});

/**
 * @param {URL} page
 * @param {{type: string, credential: string}} offer
 */
async function meetApp(page, { type, credential }) {
  const port = Number(page.port);
  if (!["127.0.0.1", "localhost"].includes(page.hostname) || !(await isOurDaemon(port)))
    return null;
  // A connection that stands follows the daemon to a new port.
  const offered = type === "connect" ? credential : (await connection())?.credential;
  return { id: offered ? await connect({ port, credential: offered }).catch(() => null) : null };
}

/**
 * @param {number} tabId
 * @param {Report} report
 * @returns {Promise<Standing>}
 */
async function follow(tabId, { type, url, title, at, seconds, typed }) {
  /** @type {Standing} */
  let standing;
  try {
    await reportDeletions();
    standing = await call(type, { url, title: title.slice(0, MAX_TITLE), at, seconds });
    // A page may echo what is typed anywhere, as a preview does, so from then on it is not read.
    if (standing.wants_text && !typed) await sendText(tabId, url);
  } catch (error) {
    standing = standingAfter(error);
  }
  if (type !== "time") await showOnButton(tabId, standing.state === "learnt");
  return standing;
}

/**
 * @param {number} tabId
 * @param {string} url
 */
async function sendText(tabId, url) {
  // The tab may have closed.
  const [read] = await chrome.scripting
    .executeScript({ target: { tabId }, func: readText, args: [url, MAX_TEXT] })
    .catch(() => []);
  if (read?.result) await call("text", { url, text: read.result });
}

/**
 * @param {number} tabId
 * @param {boolean} isLearnt
 */
function showOnButton(tabId, isLearnt) {
  return Promise.allSettled([
    chrome.action.setBadgeBackgroundColor({ tabId, color: "#2e6b45" }),
    chrome.action.setBadgeText({ tabId, text: isLearnt ? "✓" : "" }),
    chrome.action.setTitle({ tabId, title: `PrIA: ${isLearnt ? "learnt" : "not learnt"}` }),
  ]);
}
