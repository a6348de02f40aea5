// @ts-check
/** Connecting the browser extension. It answers through messages to this window. */

/** @import { Api } from "../types.js" */

import { advice, fill, h } from "../dom.js";
import { day } from "../format.js";
import { buttonRow, row, rows, section } from "./layout.js";
import { complain, toast } from "./toast.js";

/** @typedef {{id: number, name: string, connected_at: string}} Extension */

const BROWSERS = { Edge: "Edg/", Opera: "OPR/", Firefox: "Firefox/", Chrome: "Chrome/" };

/**
 * A section for the Sources view.
 * @param {Api} api
 * @param {AbortSignal} signal
 */
export function extensionSection(api, signal) {
  const body = h("div");
  /** @type {{id: number | null} | undefined} This browser's extension, once it has spoken. */
  let found;
  let isConnecting = false;

  async function draw() {
    /** @type {Extension[]} */
    const connected = await api.get("extensions");
    const isConnected = connected.some(({ id }) => id === found?.id);
    const button = h("button", { class: "primary", onclick: connect }, "Connect this browser");
    const install = advice("Run `pria extension` to get it, and then reload this page.");
    fill(
      body,
      rows(connected.map(extensionRow)),
      found ? !isConnected && buttonRow(button) : h("p", { class: "detail footnote" }, install),
    );
  }

  async function connect() {
    if (isConnecting) return;
    const name = Object.entries(BROWSERS).find(([, sign]) => navigator.userAgent.includes(sign));
    isConnecting = true;
    try {
      const { credential } = await api.post("extensions", { name: name?.[0] ?? "Browser" });
      postMessage({ pria: "connect", credential }, location.origin);
    } catch (error) {
      isConnecting = false;
      throw error;
    }
  }

  /** @param {Extension} extension */
  function extensionRow({ id, name, connected_at }) {
    const label = id === found?.id ? `${name} (this browser)` : name;
    async function onclick() {
      await api.delete(`extensions/${id}`);
      toast("Disconnected. What it reported stays.");
      await draw();
    }
    const attributes = { class: "quiet", "aria-label": `Disconnect ${label}`, onclick };
    return row(label, `Connected on ${day(connected_at)}`, h("button", attributes, "Disconnect"));
  }

  /** @param {MessageEvent} event */
  function hear({ source, data }) {
    if (source !== window || data?.pria !== "extension") return;
    found = { id: data.id };
    if (isConnecting && data.id) toast("Connected. PrIA now remembers the text of what you read.");
    else if (isConnecting) complain("The extension did not connect. Reload this page, and retry.");
    isConnecting = false;
    return draw();
  }

  addEventListener("message", hear, { signal });
  postMessage({ pria: "find" }, location.origin);
  draw();
  const purpose = "It gives PrIA the text of what you read, so that you can ask about it later.";
  return section("Browser extension", h("p", { class: "detail footnote" }, purpose), body);
}
