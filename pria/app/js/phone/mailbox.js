// @ts-check
/** The phone's side of the mailbox API, which is the same at the laptop and at the relay. */

import { toHex } from "./bytes.js";
import { TO_PHONE_BYTES } from "./envelope.js";

/** @import { Bytes, Channel, Result, Route } from "./types.js" */

const TIMEOUT_MS = 20_000;
// The laptop may first have to load a model, or to fetch a page.
const ANSWER_TIMEOUT_MS = 60_000;

// A browser lets 64 KiB outlive the page, which is one envelope.
let oneOutlivesPage = false;

/**
 * @param {Route} route
 * @param {Channel} channel
 */
export function mailbox(route, channel) {
  /**
   * @param {string} method
   * @param {string} slot
   * @param {RequestInit} [options]
   */
  function send(method, slot, options = {}) {
    return fetch(new URL(`v1/mailboxes/${channel.mailbox}/${slot}`, route.url), {
      method,
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...options,
      headers: { Authorization: `Bearer ${channel.tokens[route.name]}`, ...options.headers },
    }).catch(() => null);
  }

  return {
    /**
     * @param {Bytes} body
     * @param {boolean} [urgent]  It should arrive even if the app is closed meanwhile.
     */
    async deliver(body, urgent = false) {
      const keepalive = urgent && !oneOutlivesPage;
      if (keepalive) oneOutlivesPage = true;
      const reply = await send("PUT", "to-laptop", { body, keepalive });
      if (keepalive) oneOutlivesPage = false;
      return resultOf(reply);
    },

    /**
     * Hand any waiting envelope to `keep`, and only then have it deleted.
     * @param {(envelope: Bytes) => Promise<unknown>} keep
     */
    async collect(keep) {
      const reply = await send("GET", "to-phone");
      const envelope = await envelopeIn(reply);
      if (envelope) {
        await keep(envelope);
        const headers = { "If-Match": `"${toHex(envelope.slice(-16))}"` };
        if (route.name === "relay") await send("DELETE", "to-phone", { headers });
      }
      return reply?.status === 200 && !envelope ? "unreachable" : resultOf(reply);
    },

    /** @param {Bytes} body  A sealed question, which only the laptop itself takes. */
    async ask(body) {
      const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
      return envelopeIn(await send("POST", "questions", { body, signal }));
    },
  };
}

/**
 * @param {Response | null} reply
 * @returns {Result}
 */
function resultOf(reply) {
  if (reply?.status === 401) return "refused";
  return reply?.status === 200 || reply?.status === 204 ? "taken" : "unreachable";
}

/**
 * Gives up on a reply that is too long, so that a relay cannot fill the phone's memory.
 * @param {Response | null} reply
 */
async function envelopeIn(reply) {
  if (reply?.status !== 200 || !reply.body) return null;
  const envelope = new Uint8Array(TO_PHONE_BYTES);
  let filled = 0;
  const sink = new WritableStream({
    write(chunk) {
      envelope.set(chunk, filled);
      filled += chunk.length;
    },
  });
  return reply.body.pipeTo(sink).then(
    () => envelope.subarray(0, filled),
    () => null,
  );
}
