// @ts-check
/** Search, ask and the reader, as the laptop's transport serves them. */

import { readerActions } from "./components/reader.js";

/** @import { Api } from "./types.js" */
/** @import { Recall } from "./recall-types.js" */

/** @param {Api} api */
export function laptopRecall(api) {
  /** @type {Recall} */
  const recall = {
    search: (text) => api.post("search", { text }),
    ask: (text) => api.post("ask", { text }),
    text: (wanted) => api.post("text", wanted),
    fetchText: (wanted) => api.post("text/fetch", wanted),
    keepText: (story) => api.post("text/keep", { story }),
  };
  return { ...recall, cardActions: readerActions(recall) };
}
