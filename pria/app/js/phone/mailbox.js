/** The phone's side of the mailbox API, which is the same at the laptop and at the relay. */

import { toHex } from "./bytes.js";
import { TO_PHONE_BYTES } from "./envelope.js";

const TIMEOUT_MS = 20_000;

/** `route` is {name: "laptop" | "relay", url}. */
export function mailbox(route, channel) {
  function send(method, slot, { body, headers } = {}) {
    return fetch(new URL(`v1/mailboxes/${channel.mailbox}/${slot}`, route.url), {
      method,
      body,
      headers: { Authorization: `Bearer ${channel.tokens[route.name]}`, ...headers },
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => null);
  }

  return {
    /** "taken", "refused" or "unreachable". */
    async deliver(envelope) {
      const reply = await send("PUT", "to-laptop", { body: envelope });
      return { 204: "taken", 401: "refused" }[reply?.status] ?? "unreachable";
    },

    /** Hand any waiting envelope to `keep`, and only then have it deleted. */
    async collect(keep) {
      const reply = await send("GET", "to-phone");
      const envelope = reply?.status === 200 && (await wholeEnvelope(reply).catch(() => null));
      if (!envelope) return;
      await keep(envelope);
      await send("DELETE", "to-phone", {
        headers: { "If-Match": `"${toHex(envelope.slice(-16))}"` },
      });
    },
  };
}

/** Throws on a reply that is too long, so that a relay cannot fill the phone's memory. */
async function wholeEnvelope(reply) {
  const envelope = new Uint8Array(TO_PHONE_BYTES);
  let filled = 0;
  await reply.body.pipeTo(
    new WritableStream({
      write(chunk) {
        envelope.set(chunk, filled);
        filled += chunk.length;
      },
    }),
  );
  return filled === envelope.length ? envelope : null;
}
