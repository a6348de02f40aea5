/** The morning notification, as far as the phone has a say in it. */

import { fromBase64Url } from "./bytes.js";

const HOUR = 7;
const DAY_MINUTES = 24 * 60;

const pushManager = async () => (await navigator.serviceWorker.getRegistration())?.pushManager;

export const canNotify = async () => Boolean(await pushManager());

async function subscription() {
  if (globalThis.Notification?.permission !== "granted") return null;
  return (await pushManager())?.getSubscription().catch(() => null);
}

/** What each report tells the laptop, so that it follows a new address or time zone. */
export async function morningWish() {
  const { endpoint } = (await subscription()) ?? {};
  const minute = (HOUR * 60 + new Date().getTimezoneOffset() + DAY_MINUTES) % DAY_MINUTES;
  return endpoint ? { endpoint, utc_minute: minute } : null;
}

export async function allowMornings(pushKey) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("Notifications are blocked. Allow them for PrIA in the phone's settings.");
  }
  await stopMornings();
  await (
    await pushManager()
  ).subscribe({ userVisibleOnly: true, applicationServerKey: fromBase64Url(pushKey) });
}

export async function stopMornings() {
  await (await subscription())?.unsubscribe();
}

/** Subscribe afresh if the push service has turned this address away. Says whether it did. */
export async function renewIfDead(deadEndpoint, pushKey) {
  if (!deadEndpoint || (await subscription())?.endpoint !== deadEndpoint) return false;
  // Where that needs a tap, the notification shows as off until the reader turns it on again.
  await allowMornings(pushKey).catch(stopMornings);
  return (await subscription())?.endpoint !== deadEndpoint;
}
