// @ts-check
/**
 * Which cards a mute hides, until the laptop has heard of it. The laptop knows more, such as whose
 * surname is whose, and may then hide others too.
 */

/** @import { Article, Card, Mute } from "../types.js" */

// Chinese, Japanese and Thai do not put spaces between words, so a phrase may start anywhere.
const SPACED_LETTER = "(?![\\u0e00-\\u0e7f\\u3040-\\u9fff])[\\p{L}\\p{N}]";
const ACRONYM = /^\p{Lu}{2,5}$/u;

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replaceAll("ß", "ss");

/** @param {string} text */
export const fold = (text) => plain(text).toLowerCase().trim().replace(/\s+/g, " ");

/** @param {string} text */
export const wordsIn = (text) => plain(text).match(/[\p{L}\p{N}\p{M}]+[+#]*/gu) ?? [];

/** @param {string} phrase */
function patternOf(phrase) {
  const words = wordsIn(phrase);
  const literal = (words.length > 0 ? words : [phrase])
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
    .join("[^\\p{L}\\p{N}\\n]+");
  const plural = /[a-z]{3}$/i.test(literal) ? "s?" : "";
  const whole = `(?<!${SPACED_LETTER})${literal}${plural}(?!${SPACED_LETTER})`;
  return new RegExp(whole, ACRONYM.test(literal) ? "u" : "iu");
}

/**
 * The cards without muted coverage. Another outlet leads if a card's own source is muted.
 * @param {Card[]} cards
 * @param {Mute[]} mutes
 * @returns {Card[]}
 */
export function withoutMuted(cards, mutes) {
  if (mutes.length === 0) return cards;
  const sources = mutes.filter(({ kind }) => kind === "source").map(({ value }) => fold(value));
  const phrases = mutes.filter(({ kind }) => kind !== "source").map((m) => patternOf(m.value));
  /** @param {string[]} texts */
  const hidesText = (...texts) => phrases.some((phrase) => phrase.test(plain(texts.join("\n"))));
  /** @param {Article} article */
  const hidesSource = ({ source, site }) =>
    sources.some((name) => name === fold(source) || `.${site}`.endsWith(`.${name}`));

  return cards.flatMap((card) => {
    if (hidesText(card.title, card.summary, ...card.entities)) return [];
    const also = card.also.filter((other) => !hidesSource(other) && !hidesText(other.title));
    const [lead, ...rest] = also;
    const shown = hidesSource(card)
      ? lead && { ...card, ...lead, summary: "", also: rest }
      : { ...card, also };
    if (!shown) return [];
    return hidesText(shown.why) ? { ...shown, why: `From ${shown.source}` } : shown;
  });
}
