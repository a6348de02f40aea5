// @ts-check
/** Numbers and times as a newspaper would print them. */

/** @type {[Intl.RelativeTimeFormatUnit, number, string][]} */
const UNITS = [
  ["year", 365 * 86400, "y"],
  ["month", 30 * 86400, "mo"],
  ["day", 86400, "d"],
  ["hour", 3600, "h"],
  ["minute", 60, "min"],
];
const relative = new Intl.RelativeTimeFormat("en", { numeric: "always" });

/** @param {string} isoTime */
export function age(isoTime) {
  const time = since(isoTime);
  return time ? relative.format(-time.count, time.unit) : "just now";
}

/** @param {string} isoTime */
export function shortAge(isoTime) {
  const time = since(isoTime);
  return time ? `${time.count} ${time.symbol}` : "now";
}

/** @param {string} isoTime */
function since(isoTime) {
  const seconds = (Date.now() - Date.parse(isoTime)) / 1000;
  const found = UNITS.find(([, size]) => seconds >= size);
  return found && { count: Math.floor(seconds / found[1]), unit: found[0], symbol: found[2] };
}

/** @param {Date} date */
export function weekday(date) {
  return date.toLocaleDateString(undefined, { weekday: "long", day: "numeric", month: "long" });
}

/** @param {Date} date */
export function dayName(date) {
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  if (date.toDateString() === today.toDateString()) return "Today";
  return date.toDateString() === yesterday.toDateString() ? "Yesterday" : weekday(date);
}

/** @param {string} isoTime */
export function day(isoTime) {
  return new Date(isoTime).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}
