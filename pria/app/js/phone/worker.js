// @ts-check
/** Installs the service worker, which keeps the app for use offline. */

/** @param {() => string | null} unusedCode  A pairing code that must outlast a reload. */
export function installWorker(unusedCode) {
  const { serviceWorker } = navigator;
  // A new version brings a new policy, which names the relay, and a page cannot mix versions.
  let { controller } = serviceWorker;
  serviceWorker.addEventListener("controllerchange", () => {
    if (controller) {
      history.replaceState(null, "", unusedCode() ?? location.href);
      location.reload();
    }
    ({ controller } = serviceWorker);
  });
  const registration = serviceWorker.register("sw.js", { type: "module" }).catch(() => null);
  return {
    done: async () => Boolean(await registration) && Boolean(await serviceWorker.ready),
    update: async () => (await registration)?.update().catch(() => {}),
  };
}
