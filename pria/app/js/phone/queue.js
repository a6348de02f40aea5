/** The protocol's bookkeeping: what to report to the laptop, and which letters to believe. */

import { seal, unseal } from "./envelope.js";
import { change, ERASED } from "./storage.js";

const MAX_EVENTS_IN_REPORT = 1000;
const MAX_ACTION_LENGTH = 10_000;

/** Never below the clock, so that a phone restored from a backup does not count again. */
const after = (last) => Math.max(last + 1, Date.now());

export function enqueue(action) {
  // Any one event fits an envelope, so none can block the queue.
  if (JSON.stringify(action).length > MAX_ACTION_LENGTH)
    throw new Error("That is too long to send.");
  return change(({ link, events }) => {
    if (!link) return;
    const event = { number: after(link.lastEvent), at: Date.now(), action };
    return { link: { ...link, lastEvent: event.number }, events: [...events, event] };
  });
}

/** The waiting events, sealed: all of them, or else the oldest that fit. Null if not paired. */
export async function sealReport(morning) {
  const { link, events } = await change(
    ({ link }) => link && { link: { ...link, sent: after(link.sent) } },
  );
  if (!link) return null;
  for (
    let count = Math.min(events.length, MAX_EVENTS_IN_REPORT);
    ;
    count = Math.floor(count * 0.8)
  ) {
    const report = { seen: link.seen, events: events.slice(0, count), morning };
    const envelope = await seal(link.channel, link.sent, report);
    if (envelope) return { link, envelope };
  }
}

/** Take in an envelope. It changes nothing unless it is this phone's, whole, and the newest yet. */
export async function accept(channel, envelope) {
  const opened = await unseal(channel, envelope);
  if (!opened) return;
  const { counter, letter } = opened;
  await change(({ link, events }) => {
    if (link?.channel.mailbox !== channel.mailbox) return;
    // A farewell is final, so its age does not matter.
    if (letter.revoked) return ERASED;
    if (counter <= link.seen) return;
    const lastEvent = Math.max(link.lastEvent, letter.acknowledged);
    return {
      link: { ...link, seen: counter, relay: letter.relay, lastEvent },
      events: events.filter(({ number }) => number > letter.acknowledged),
      letter,
    };
  });
}
