// @ts-check
/** What stands above the edition, or in its place before there is one. */

import { bulletins } from "../components/bulletins.js";
import { firstRun } from "../components/first-run.js";
import { empty, notice } from "../components/layout.js";
import { starterPicker } from "../components/starters.js";
import { fill, h } from "../dom.js";

/** @import { Api, Digest, Status } from "../types.js" */

/**
 * @param {Digest} digest
 * @param {Status | undefined} status
 */
export function hasNews({ cards, total, made_at }, status) {
  return cards.length + total > 0 || (made_at !== null && status?.stories !== 0);
}

/**
 * @param {Api | undefined} api
 * @param {() => unknown} refresh
 * @param {() => unknown} subjectsPicked
 */
export function notices(api, refresh, subjectsPicked) {
  const [lines, offer] = [h("div"), h("div")];
  /** @type {Promise<unknown> | undefined} */
  let picker;
  let drawn = "";

  /** Built once, so that a redraw does not undo what is half picked. @param {Api} api */
  async function offerStarters(api) {
    const { starters } = await api.get("interests");
    const title = h("h2", {}, "Pick a few subjects to start from");
    fill(offer, h("section", {}, title, starterPicker(api, starters, subjectsPicked)));
  }

  return {
    element: h("div", { class: "notices" }, lines, offer),
    /**
     * @param {Digest} digest
     * @param {Status | undefined} status
     */
    draw(digest, status) {
      const isReady = hasNews(digest, status);
      offer.hidden = digest.personalised || !isReady;
      if (api && !offer.hidden) picker ??= offerStarters(api);
      const look = JSON.stringify([isReady, digest.notice, status]);
      if (look === drawn) return;
      drawn = look;
      if (isReady) fill(lines, status && bulletins(status), digest.notice && notice(digest.notice));
      else if (!status)
        fill(lines, empty("Nothing to read", digest.notice ?? "No stories have arrived yet."));
      else {
        const standing = { ...status, demo: false, offline: false, job_error: null };
        fill(lines, bulletins(standing), firstRun(api, status, refresh));
      }
    },
  };
}
