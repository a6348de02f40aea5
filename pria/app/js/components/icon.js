// @ts-check
import { svg } from "../dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  like: "M7 11v9H3.5v-9zM7 11l4-7.5c1.6 0 2.6 1.2 2.3 2.8L12.7 9.5h6c1.3 0 2.2 1.2 1.9 2.4l-1.5 6.5c-.2.9-1 1.6-1.9 1.6H7z",
  dislike:
    "M17 13V4h3.5v9zM17 13l-4 7.5c-1.6 0-2.6-1.2-2.3-2.8l.6-3.2h-6c-1.3 0-2.2-1.2-1.9-2.4l1.5-6.5C5.1 4.7 5.9 4 6.8 4H17z",
  save: "M6.5 3.5h11v17L12 16.3l-5.5 4.2z",
  reason: "M5 4v7c0 2.2 1.8 4 4 4h10m-4-4 4 4-4 4",
  read: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  offline: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  more: "M4 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M18 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
};

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
