// @ts-check
/** What All the news is showing. It lives here, since an address would put it in the history. */

/** @typedef {{text: string, subject: string | null, feed: string | null}} Query */

/** @type {Query} */
const EVERYTHING = { text: "", subject: null, feed: null };

export const query = { ...EVERYTHING };

/** @param {Partial<Query>} wanted */
export function browse(wanted) {
  Object.assign(query, EVERYTHING, wanted);
  location.hash = "#/news";
}
