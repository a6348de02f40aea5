// @ts-check
/** Every view. A transport lists the ones it can serve. */

/** @import { View } from "../types.js" */

/** @satisfies {Record<string, View>} */
export const VIEWS = {
  today: { id: "today", label: "Today", keys: "g t", load: () => import("./today.js") },
  news: { id: "news", label: "All the news", keys: "g a", load: () => import("./news.js") },
  following: {
    id: "following",
    label: "Following",
    keys: "g o",
    load: () => import("./following.js"),
  },
  earlier: { id: "earlier", label: "Earlier", keys: "g e", load: () => import("./earlier.js") },
  saved: { id: "saved", label: "Saved", keys: "g s", load: () => import("./saved.js") },
  search: { id: "search", label: "Search", keys: "/", load: () => import("./search.js") },
  interests: minor("interests", "Interests", "g i", () => import("./interests.js")),
  blind: minor("blind", "Blind test", "g b", () => import("./blind.js")),
  sources: minor("sources", "Sources", "g f", () => import("./sources.js")),
  privacy: minor("privacy", "Privacy", "g p", () => import("./privacy.js")),
  devices: minor("devices", "Phone", "g d", () => import("../phone/devices.js")),
  signedOut: { id: "signed-out", label: "Sign in", load: () => import("./signed-out.js") },
};

/**
 * @param {string} id
 * @param {string} label
 * @param {string} keys
 * @param {View["load"]} load
 * @returns {View}
 */
function minor(id, label, keys, load) {
  return { id, label, keys, load, minor: true };
}
