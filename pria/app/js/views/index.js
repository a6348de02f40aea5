/**
 * Every view. A transport lists the ones it can serve.
 *
 * @typedef {object} View
 * @property {string} id  Its address is `#/id`.
 * @property {string} label
 * @property {string} [keys]  The shortcut that goes there.
 * @property {() => Promise<{render: (root: HTMLElement, app: App) => Promise<void> | void}>} load
 *
 * @typedef {object} App  What `render` is given beside the empty element that it fills.
 * @property {Transport} transport
 * @property {AbortSignal} signal  Aborted when the reader leaves the view.
 * @property {EventTarget} events  Fires "digest" when a new one has arrived.
 */

export const VIEWS = {
  today: { id: "today", label: "Today", keys: "g t", load: () => import("./today.js") },
  saved: { id: "saved", label: "Saved", keys: "g s", load: () => import("./saved.js") },
  search: { id: "search", label: "Search", keys: "/", load: () => import("./search.js") },
  interests: {
    id: "interests",
    label: "Interests",
    keys: "g i",
    load: () => import("./interests.js"),
  },
  blind: { id: "blind", label: "Blind test", keys: "g b", load: () => import("./blind.js") },
  sources: { id: "sources", label: "Sources", keys: "g f", load: () => import("./sources.js") },
  privacy: { id: "privacy", label: "Privacy", keys: "g p", load: () => import("./privacy.js") },
  devices: {
    id: "devices",
    label: "Phone",
    keys: "g d",
    load: () => import("../phone/devices.js"),
  },
  signedOut: { id: "signed-out", label: "Sign in", load: () => import("./signed-out.js") },
};
