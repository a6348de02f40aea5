/** Numbers and times as a newspaper would print them. */

const UNITS = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];
const relative = new Intl.RelativeTimeFormat("en", { numeric: "always" });

export function age(isoTime) {
  const seconds = (Date.now() - Date.parse(isoTime)) / 1000;
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return unit ? relative.format(-Math.floor(seconds / size), unit) : "just now";
}

export function day(isoTime) {
  return new Date(isoTime).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
}

export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}
