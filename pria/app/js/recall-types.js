// @ts-check
/** What search, ask and the reader get from a transport. No page loads this file. */

/**
 * @typedef {object} Source  A page that was read, or a story that was saved.
 * @property {string} title
 * @property {string | null} url
 * @property {string} site
 * @property {string | null} read_at
 * @property {boolean} [has_text]
 * @property {string} [story]  Given by a phone, which may know a story and not its page.
 *
 * @typedef {Source & {excerpt?: string}} Found
 * @typedef {Source & {quote: string, paragraph: string}} Answer
 */

/**
 * @typedef {{kind: "paragraph" | "heading" | "quote" | "item" | "code", text: string}} Block
 * @typedef {{story?: string, url?: string | null}} Wanted
 *
 * @typedef {object} Text
 * @property {string} title
 * @property {string | null} url
 * @property {string} source
 * @property {"ready" | "unfetched" | "paywalled" | "failed"} state
 * @property {Block[]} blocks
 * @property {boolean} kept
 */

/**
 * @typedef {object} Recall
 * @property {(text: string) => Promise<Found[]>} search
 * @property {(text: string) => Promise<Answer[]>} ask
 * @property {(wanted: Wanted) => Promise<Text>} text  Fetches nothing.
 * @property {(wanted: Wanted) => Promise<Text>} fetchText  The publisher sees it.
 * @property {(story: string) => Promise<Text>} keepText
 * @property {() => string | null} [searchNotice]  What limited the last search.
 */

export {};
