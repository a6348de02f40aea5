/**
 * Runs the app from its cache, takes shared pages, and shows the morning notification.
 * `BUNDLE`, the version and the list of files, is put in front by pria/daemon/phone/bundle.py.
 */

import { pageIn } from "./js/phone/shared.js";
import { change } from "./js/phone/storage.js";

const MAX_SHARED = 20;
const HOME = registration.scope;
const CACHE = `${HOME} ${BUNDLE.version}`;
const FILES = new Set(BUNDLE.files.map((name) => new URL(name, HOME).href));

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (address === `${HOME}share`) event.respondWith(keepShared(request));
  else if (FILES.has(address)) event.respondWith(fromCache(address));
});

// Whatever a push holds is ignored, so the push service cannot put words on the screen.
addEventListener("push", (event) => {
  const options = {
    body: "Your morning edition is ready.",
    icon: "icons/icon-192.png",
    tag: "morning",
  };
  event.waitUntil(registration.showNotification("PrIA", options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.matchAll().then(([open]) => open?.focus() ?? clients.openWindow(HOME)));
});

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...FILES].map((address) => new Request(address, { cache: "reload" })));
  await skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(`${HOME} `) && name !== CACHE,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function fromCache(address) {
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(address);
}

/** The request ends here, so no server learns the shared address. */
async function keepShared(request) {
  const form = await request.formData().catch(() => []);
  const page = pageIn(Object.fromEntries([...form].map(([name, value]) => [name, String(value)])));
  if (page) {
    await change(({ shared }) => ({
      shared: [page, ...shared.filter(({ url }) => url !== page.url)].slice(0, MAX_SHARED),
    }));
  }
  return Response.redirect(`${HOME}#/add`, 303);
}
