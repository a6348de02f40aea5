// @ts-check
/** The shapes of docs/protocol.md, and of what the phone keeps. No page loads this file. */

/** @import { Action, App, BlindTest, Card, Digest, Timeline } from "../types.js" */

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{name: "laptop" | "relay", url: string}} Route
 * @typedef {"taken" | "refused" | "unreachable"} Result  Of one request on one route.
 * @typedef {"laptop" | "relay" | "refused" | "unreachable"} Reach  Of trying every route.
 *
 * @typedef {object} Channel
 * @property {string} mailbox
 * @property {Record<Route["name"], string>} tokens
 * @property {CryptoKey} sealingKey
 * @property {CryptoKey} openingKey
 */

/**
 * @typedef {object} Letter  From the laptop.
 * @property {number} acknowledged
 * @property {{number: number, reason: string}[]} refused
 * @property {number} forgettings
 * @property {string} name
 * @property {string | null} relay
 * @property {string} push_key
 * @property {string | null} dead_push  A push address that its service has turned away.
 * @property {Digest} digest
 * @property {Card[]} saved
 * @property {Card[]} earlier
 * @property {Timeline[]} threads
 * @property {BlindTest} blind
 * @property {Record<string, string>} enclosures  The stamp of each text and picture, by its name.
 */

/**
 * @typedef {object} Event
 * @property {number} number
 * @property {number} at
 * @property {number} [forgettings]  Of the letter that the phone had at the time.
 * @property {Action} action
 *
 * @typedef {object} Outcome  What became of an added link, or of any action that was refused.
 * @property {number} number
 * @property {string} type
 * @property {string} title
 * @property {string | null} refusal
 *
 * @typedef {object} Sitting  One spell of reading, during which the edition holds still.
 * @property {number} since
 * @property {number} at  When a card was last seen.
 * @property {string[]} ids  The cards seen in it.
 * @property {Letter} [letter]  The one being read, once another edition has come.
 *
 * @typedef {object} Link
 * @property {Channel} channel
 * @property {string | null} relay
 * @property {number} sent
 * @property {number} seen
 * @property {number} lastEvent
 * @property {Route["name"]} [via]  The way that the last letter came.
 *
 * @typedef {{channel: Channel, invitation: Channel, relay: string | null}} Pending
 * @typedef {{url: string, title: string}} Page
 */

/**
 * @typedef {object} State
 * @property {Link} [link]
 * @property {Pending} [pending]  A pairing that the laptop has yet to answer.
 * @property {Letter} [letter]  The newest.
 * @property {Sitting} [sitting]
 * @property {Event[]} events  Kept until a letter acknowledges them.
 * @property {Outcome[]} outcomes  Newest first.
 * @property {string[]} holds  The stamps of the enclosures that are stored.
 * @property {Page[]} shared  Pages that wait for the reader's yes.
 */

/**
 * @typedef {object} Phone  What the phone's own views get beside the transport.
 * @property {Connection} connection
 * @property {() => Event[]} waiting  What the reader did, and the laptop has not confirmed.
 * @property {() => Promise<boolean>} installed
 * @property {() => string | null} offeredCode  The one in the address that opened the app.
 *
 * @typedef {object} Connection
 * @property {State} state
 * @property {Reach | null} reach  Null until the first exchange is over.
 * @property {() => Promise<void>} sync
 * @property {(action: Action) => Promise<{heard: Promise<unknown>}>} record
 *
 * @typedef {App & {transport: {phone: Phone}}} PhoneApp
 */

export {};
