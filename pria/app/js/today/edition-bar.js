// @ts-check
/** Stays at the top of the window: the edition's age, its tools, and the offer of a newer one. */

import { busyButton } from "../components/progress.js";
import { fill, h } from "../dom.js";
import { age } from "../format.js";
import { showShortcuts } from "../keys.js";

/** @import { Digest, Job } from "../types.js" */

const CLOCK_MS = 30_000;

/**
 * @param {object} tools
 * @param {(() => Promise<unknown>) | undefined} tools.refresh
 * @param {() => Promise<unknown>} tools.renew
 * @param {() => unknown} tools.mutes
 * @param {AbortSignal} signal
 */
export function editionBar({ refresh, renew, mutes }, signal) {
  /** @type {string | null} */
  let madeAt = null;
  const time = h("p", { class: "age" });
  const step = h("p", { class: "step" });
  const progress = h("progress", { hidden: true });
  const muted = h("button", { class: "quiet", onclick: mutes });
  const keys = h("button", { class: "quiet keys", onclick: showShortcuts }, "Keyboard shortcuts");
  const look = h("button", { class: "quiet", onclick: refresh }, "Look for news");
  const offer = h("div", { class: "prompt", role: "status" });
  const newer = busyButton("Show the new edition", renew);
  newer.classList.add("primary");

  function drawAge() {
    fill(time, madeAt && ["Updated ", h("time", { datetime: madeAt }, age(madeAt))]);
  }
  const clock = setInterval(drawAge, CLOCK_MS);
  signal.addEventListener("abort", () => clearInterval(clock));
  document.addEventListener("visibilitychange", drawAge, { signal });

  const tools = h("div", { class: "tools" }, refresh && look, muted, keys);
  const element = h("div", { class: "edition-bar" }, time, step, tools, progress, offer);
  return {
    element,
    /**
     * @param {Digest} digest  The one on the page.
     * @param {boolean} isOutdated
     * @param {Job | null} job
     */
    draw(digest, isOutdated, job) {
      madeAt = digest.made_at;
      drawAge();
      muted.hidden = digest.mutes.length === 0;
      fill(muted, `Muted (${digest.mutes.length})`);
      if (isOutdated !== newer.isConnected) fill(offer, isOutdated && newer);
      fill(step, job?.step);
      progress.hidden = !job;
      progress.setAttribute("aria-label", job?.step || "Starting");
      if (job?.total) progress.value = job.done / job.total;
      else progress.removeAttribute("value");
    },
  };
}
