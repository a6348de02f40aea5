// @ts-check
/** Notes which cards were on screen for long enough to take in, and reports them in batches. */

/** @import { Action, Card } from "../types.js" */

const DWELL_MS = 1000;
const MAX_BATCH = 200;

/**
 * @param {(action: Action) => Promise<unknown>} report
 * @param {AbortSignal} signal
 */
export function seenTracker(report, signal) {
  /** @type {WeakMap<Element, Card>} */
  const cardAt = new WeakMap();
  /** @type {Map<Element, number>} Headlines on screen, and since when. */
  const showing = new Map();
  /** @type {Map<string, Card>} */
  const unsent = new Map();
  /** @type {Set<string>} */
  const noted = new Set();
  let timer = 0;

  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio } of entries) {
        if (intersectionRatio >= 0.9) showing.set(target, performance.now());
        else if (showing.has(target)) {
          noteIfTakenIn(target);
          showing.delete(target);
        }
      }
      schedule();
    },
    { threshold: 0.9 },
  );

  /** @param {Card} card */
  function note(card) {
    const key = `${card.id} ${card.version}`;
    if (!card.seen && !noted.has(key)) unsent.set(card.id, card);
    noted.add(key);
  }

  /** @param {Element} headline */
  function noteIfTakenIn(headline) {
    const [card, since] = [cardAt.get(headline), showing.get(headline) ?? Infinity];
    if (!card || document.hidden || performance.now() - since < DWELL_MS) return;
    note(card);
    showing.delete(headline);
    observer.unobserve(headline);
  }

  function schedule() {
    if (timer || document.hidden || showing.size + unsent.size === 0) return;
    timer = setTimeout(() => {
      timer = 0;
      // A failure is no news to the reader, and what was not sent goes with the next batch.
      flush().then(schedule, () => {});
    }, DWELL_MS + 50);
  }

  async function flush() {
    [...showing.keys()].forEach(noteIfTakenIn);
    const batch = [...unsent.values()].slice(0, MAX_BATCH);
    if (batch.length === 0) return;
    await report({ type: "seen", cards: batch.map(({ id, version }) => ({ id, version })) });
    for (const { id } of batch) unsent.delete(id);
  }

  function visibilityChanged() {
    for (const headline of showing.keys()) showing.set(headline, performance.now());
    if (document.hidden) flush().catch(() => {});
    else schedule();
  }

  document.addEventListener("visibilitychange", visibilityChanged, { signal });
  signal.addEventListener("abort", () => {
    flush().catch(() => {});
    observer.disconnect();
    showing.clear();
  });

  return {
    flush,
    note,
    /**
     * @param {HTMLElement} node
     * @param {Card} card
     */
    watch(node, card) {
      const headline = node.querySelector("h3");
      if (!headline || card.seen) return;
      cardAt.set(headline, card);
      observer.observe(headline);
    },
  };
}
