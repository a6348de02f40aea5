// @ts-check
/** Search, ask and the reader on a phone: from the laptop if it is near, else from what is held. */

import { queue } from "../queue.js";
import { ask } from "./exchange.js";
import { fold, wordsIn } from "./mutes.js";
import { everyCard } from "./overlay.js";
import { enclosure } from "./storage.js";

/** @import { Recall, Text } from "../recall-types.js" */
/** @import { Card } from "../types.js" */
/** @import { Letter, Reach } from "./types.js" */

const MAX_FOUND = 20;
const EXCERPT_LENGTH = 240;
const AWAY = "That needs the laptop, which is out of reach.";
const HELD_ONLY =
  "The laptop is out of reach, so only the stories on this phone were searched, and no question is answered.";

/**
 * @param {() => Letter} view
 * @param {() => Reach | null} reach
 * @returns {Recall}
 */
export function recall(view, reach) {
  let wasAway = false;

  // The laptop drops a question that a later one has overtaken.
  const inTurn = queue();

  /** @param {object} question */
  const ofLaptop = async (question) =>
    // A laptop that was absent a moment ago is not waited for.
    reach() === null || reach() === "laptop" ? inTurn(() => ask(question)) : undefined;

  /** @param {object} question */
  async function onlyOfLaptop(question) {
    const answer = await ofLaptop(question);
    if (answer === undefined) throw new Error(AWAY);
    return answer;
  }

  return {
    async search(text) {
      const found = await ofLaptop({ type: "search", text });
      wasAway = found === undefined;
      return found ?? searchHeld(view(), text);
    },
    searchNotice: () => (wasAway ? HELD_ONLY : null),
    ask: async (text) => (await ofLaptop({ type: "ask", text })) ?? [],
    text: async (wanted) =>
      (await heldText(view(), wanted.story)) ?? onlyOfLaptop({ type: "text", ...wanted }),
    fetchText: (wanted) => onlyOfLaptop({ type: "fetch_text", ...wanted }),
    keepText: (story) => onlyOfLaptop({ type: "keep_text", story }),
  };
}

/**
 * @param {Letter} letter
 * @param {string | undefined} story
 * @returns {Promise<Text | undefined>}
 */
async function heldText({ enclosures }, story) {
  const stamp = enclosures[`text/${story}`];
  return stamp ? enclosure(stamp) : undefined;
}

/**
 * A rare word counts for more than a common one, and a headline for more than the text.
 * @param {Letter} letter
 * @param {string} query
 */
async function searchHeld(letter, query) {
  const cards = [...new Map(everyCard(letter).map((card) => [card.id, card])).values()];
  const stories = await Promise.all(cards.map((card) => searchable(letter, card)));
  const terms = [...new Set(wordsIn(fold(query)))].map((word) => {
    const pattern = new RegExp(`(?<![a-z0-9])${word.replaceAll("+", "\\+")}`);
    const holders = stories.filter(({ all }) => pattern.test(all)).length;
    return { pattern, weight: Math.log(1 + stories.length / (holders || 1)) };
  });
  /** @param {string} folded */
  const match = (folded) =>
    terms.reduce((sum, { pattern, weight }) => sum + (pattern.test(folded) ? weight : 0), 0);
  const enough = terms.reduce((sum, { weight }) => sum + weight, 0) / 2;
  return stories
    .filter(({ all }) => match(all) > enough)
    .map((story) => ({ ...story, score: match(story.all) + match(fold(story.card.title)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_FOUND)
    .map(({ card: { id, title, url, site }, passages, hasText }) => {
      const best = passages.reduce((a, b) => (match(fold(b)) > match(fold(a)) ? b : a));
      const excerpt = best.length > EXCERPT_LENGTH ? `${best.slice(0, EXCERPT_LENGTH)}…` : best;
      return { story: id, title, url, site, read_at: null, excerpt, has_text: hasText };
    });
}

/**
 * @param {Letter} letter
 * @param {Card} card
 */
async function searchable(letter, card) {
  const text = await heldText(letter, card.id);
  const passages = [card.summary, ...(text?.blocks.map((block) => block.text) ?? [])];
  const headlines = [card, ...card.also].map(({ title }) => title);
  const all = fold([...headlines, card.source, ...passages].join(" "));
  return { card, passages, all, hasText: Boolean(text) };
}
