/** Which cards a mute hides, until the laptop has heard of it. The twin of pria/assistant/mutes.py. */

// Chinese, Japanese and Thai do not put spaces between words, so a phrase may start anywhere.
const SPACED_LETTER = "(?![\\u0e00-\\u0e7f\\u3040-\\u9fff])[\\p{L}\\p{N}_]";

export const fold = (text) =>
  text.toUpperCase().toLowerCase().replaceAll("’", "'").trim().replace(/\s+/g, " ");

function whole(phrase) {
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<!${SPACED_LETTER})${literal}(?!${SPACED_LETTER})`, "u");
}

/** The cards without muted coverage. Another outlet leads if a card's own source is muted. */
export function withoutMuted(cards, mutes) {
  const sources = mutes.filter(({ kind }) => kind === "source").map(({ value }) => fold(value));
  const phrases = mutes
    .filter(({ kind }) => kind !== "source")
    .map(({ value }) => whole(fold(value)));
  const hidesText = (...texts) => phrases.some((phrase) => phrase.test(fold(texts.join(" | "))));
  const hidesSource = ({ source, site }) =>
    sources.some((name) => name === fold(source) || `.${site}`.endsWith(`.${name}`));

  return cards.flatMap((card) => {
    if (hidesText(card.title, card.summary, ...card.entities)) return [];
    const also = card.also.filter(
      (coverage) => !hidesSource(coverage) && !hidesText(coverage.title),
    );
    const [lead, ...rest] = also;
    const shown = hidesSource(card)
      ? lead && { ...card, ...lead, summary: "", also: rest }
      : { ...card, also };
    if (!shown) return [];
    return hidesText(shown.why) ? { ...shown, why: `From ${shown.source}` } : shown;
  });
}
