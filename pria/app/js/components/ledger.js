import { h } from "../dom.js";
import { age, counted } from "../format.js";
import { row, rows, section } from "./layout.js";

const HOSTS_IN_VIEW = 6;

export function ledgerSection({ requests, hosts, total }, proxy) {
  const route = proxy
    ? "They go through your proxy."
    : "No proxy is set, so these sites see your address.";
  const hostRows = hosts.map(({ host, purpose, requests, last }) =>
    row(host, `${purpose} · ${counted(requests, "request")} · ${age(last)}`),
  );
  const requestRows = requests.map(({ at, method, url, status, bytes, proxied }) =>
    row(
      `${method} ${url}`,
      [age(at), status ?? "no answer", counted(bytes, "byte"), proxied && "by proxy"]
        .filter(Boolean)
        .join(" · "),
    ),
  );
  const more = (label, items) =>
    items.length > 0 && h("details", {}, h("summary", {}, label), rows(items));
  return section(
    "What left this machine",
    h(
      "p",
      {},
      total === 0 ? "Nothing: PrIA has made no request." : `${counted(total, "request")}. ${route}`,
    ),
    rows(hostRows.slice(0, HOSTS_IN_VIEW)),
    more("The other hosts", hostRows.slice(HOSTS_IN_VIEW)),
    more(`The latest ${counted(requests.length, "request")}`, requestRows),
  );
}
