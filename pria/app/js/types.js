// @ts-check
/**
 * The shapes that views and their data agree on. No page loads this file.
 * Cards, digests and actions are those of docs/edition.md.
 */

/**
 * @typedef {object} Article
 * @property {string} title
 * @property {string} source
 * @property {string} site
 * @property {string} url  The publisher's front page, unless `direct`.
 * @property {boolean} direct
 * @property {string | null} via_google
 */

/**
 * @typedef {object} Story
 * @property {string} id
 * @property {number} version
 * @property {string} summary
 * @property {string} published
 * @property {string[]} entities
 * @property {Article[]} also
 * @property {number} outlets
 * @property {number} score
 * @property {string} why
 * @property {Section | null} section
 * @property {boolean} read
 * @property {boolean} saved
 * @property {boolean} seen
 * @property {string} [seen_at]
 * @property {"like" | "dislike" | null} verdict
 * @property {boolean} update
 * @property {string | null} previously
 * @property {{id: string, title: string, stories: number, followed: boolean} | null} thread
 * @property {string | null} picture
 * @property {string | null} discussion
 */

/**
 * @typedef {Article & Story} Card
 * @typedef {"top" | "following" | "picks" | "more"} Section
 * @typedef {{kind: "source" | "entity" | "phrase", value: string}} Mute
 * @typedef {{kind: "phrase" | "thread" | "feed", value: string}} Followed
 * @typedef {Followed & {title: string, alert: boolean, stories?: number}} Follow
 * @typedef {{type: string} & Record<string, any>} Action
 * @typedef {{day: string, cards: Card[]}} Day
 * @typedef {{id: string, title: string, followed: boolean, days: Day[]}} Timeline
 */

/**
 * @typedef {object} Digest
 * @property {string | null} made_at
 * @property {string | null} edition
 * @property {number} size  The first `size` cards are the edition.
 * @property {boolean} newer  This edition is being held still, and another waits.
 * @property {number} away_days
 * @property {boolean} personalised
 * @property {string | null} notice
 * @property {Card[]} cards
 * @property {number} total
 * @property {Mute[]} mutes
 * @property {Follow[]} follows
 */

/**
 * @typedef {{step: string, done: number, total: number}} Job
 *
 * @typedef {object} Status  The daemon's.
 * @property {boolean} demo
 * @property {boolean} paused
 * @property {boolean} offline
 * @property {number} pages
 * @property {number} held
 * @property {number} stories
 * @property {string | null} made_at
 * @property {Job | null} job
 * @property {string | null} job_error
 */

/**
 * @typedef {Record<string, number>} Scores
 * @typedef {{id: string, title: string, source: string, useful: boolean}} BlindItem
 *
 * @typedef {object} BlindTab
 * @property {string} name
 * @property {BlindItem[]} items
 * @property {boolean} done
 * @property {"pria" | "google" | null} ranker
 * @property {Scores | null} scores
 *
 * @typedef {{id: string, revealed: boolean, tabs: BlindTab[]}} BlindRound
 *
 * @typedef {object} BlindTest
 * @property {BlindRound | null} round
 * @property {{rounds: number, pria: Scores, google: Scores} | null} totals
 * @property {string | null} unavailable
 */

/**
 * @typedef {(path: string, body?: object) => Promise<any>} Call
 * @typedef {Record<"get" | "post" | "put" | "delete", Call> & {file(path: string): Promise<Blob>}} Api
 */

/**
 * The one seam between the views and their data. On the laptop it calls the daemon's API. On the
 * phone it reads sealed envelopes, and works offline. A method that fails throws an Error whose
 * message tells the reader what to do. What an optional method serves is not offered without it.
 *
 * @typedef {object} Transport
 * @property {"laptop" | "phone"} kind
 * @property {View[]} views  What can be shown just now, in order. The first is the front page.
 * @property {(more: number) => Promise<Digest>} digest  The edition, and `more` cards past its end.
 * @property {(action: Action, more: number, card?: Card) => Promise<Digest>} act
 *   Applies an action, and gives the digest as it now stands.
 * @property {() => Promise<Card[]>} saved
 * @property {() => Promise<BlindTest>} blind
 * @property {() => Promise<BlindTest>} [newBlindRound]
 * @property {() => Promise<BlindTest>} [revealBlindRound]
 * @property {() => Promise<unknown>} [refresh]  Looks for news now.
 * @property {() => Promise<Card[]>} [earlier]
 * @property {(id: string) => Promise<Blob | null>} [picture]
 * @property {(cardId: string) => Promise<Timeline | null>} [thread]
 * @property {() => Promise<(Mute & {hides: number})[]>} [mutes]
 * @property {() => Promise<Follow[]>} [follows]
 * @property {CardAction[]} [cardActions]
 * @property {() => Promise<void>} [signOut]
 * @property {boolean} [fictional]  The demo's addresses lead nowhere, so they are not followed.
 * @property {Api} [api]  The daemon's whole API, on the laptop only.
 */

/**
 * @typedef {object} CardAction  A control that a transport adds to cards.
 * @property {string} name  The shortcut `r` presses the one called "read".
 * @property {string} label
 * @property {string} icon
 * @property {(card: Card) => boolean} offered
 * @property {(card: Card, opened: (url?: string) => Promise<unknown>) => unknown} run
 *   Calling `opened` records the story, or its article at `url`, as read.
 * @property {(card: Card) => boolean} [pressed]
 */

/**
 * @typedef {object} Signals  How a transport speaks unasked.
 * @property {() => void} digestChanged  A new digest has arrived.
 * @property {() => void} viewsChanged  Everything is to be drawn again, as after pairing.
 */

/**
 * @typedef {object} View
 * @property {string} id  Its address is `#/id`.
 * @property {string} label
 * @property {string} [keys]  The shortcut that goes there.
 * @property {boolean} [minor]  Not for reading the news, so it stands apart in the navigation.
 * @property {() => Promise<{render(root: HTMLElement, app: any): unknown}>} load
 */

/**
 * @typedef {object} App  What `render` is given beside the empty element that it fills.
 * @property {Transport} transport
 * @property {AbortSignal} signal  Aborted when the reader leaves the view.
 * @property {EventTarget} events  Fires "digest" when a new one has arrived.
 *
 * @typedef {App & {transport: {api: Api}}} LaptopApp  For a view that only the laptop lists.
 */

export {};
