/** Follows the daemon's status: closely while it works, and hardly at all while it rests. */

const WORKING_MS = 700;
const RESTING_MS = 60_000;

/**
 * Calls `changed(status)` at each look until `signal` aborts. Returns a function that looks now.
 * A status that is `known` already saves the first look.
 */
export function watchStatus(api, signal, changed, known) {
  let timer;
  async function look() {
    // A daemon that has stopped is reported when the reader next asks for something.
    const status = document.hidden ? null : await api.get("status").catch(() => null);
    clearTimeout(timer);
    if (signal.aborted) return;
    timer = setTimeout(look, status?.job ? WORKING_MS : RESTING_MS);
    if (status) await changed(status);
  }
  document.addEventListener("visibilitychange", look, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  if (known) timer = setTimeout(look, known.job ? WORKING_MS : RESTING_MS);
  else look();
  return look;
}

/** Calls `redraw` whenever the daemon finishes a job. Returns the function that looks now. */
export function afterEachJob(api, signal, redraw) {
  let working = false;
  const look = watchStatus(api, signal, ({ job }) => {
    const finished = working && !job;
    working = Boolean(job);
    return finished && redraw();
  });
  return () => {
    working = true;
    return look();
  };
}
