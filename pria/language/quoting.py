"""What to quote of a paragraph: the sentence that answers, with neighbours that may do so too."""

import re
from collections.abc import Sequence

import numpy as np

from pria.language.analysis import Flags, Floats
from pria.model.recall import MAX_QUOTE

# "He is the oldest ever" names nobody, and "This is known as…" finishes the sentence before it.
_LEANS_BACK = re.compile(
    r"\W*(?:\w+,? ){0,2}?(?:he|she|it|they|his|her|its|their|them)\b"
    r"|\W*(?:for (?:instance|example)|that|such|both|then)\b"
    r"|.*\b(?:this|these|the (?:former|latter))\b",
    re.IGNORECASE,
)
# A question, or a headline such as "How to keep insulin cool" or "10 ways to sleep better".
_ONLY_PROMISES = re.compile(
    r".*[?？]\W*$|\W*(?:how|why|what|when|where|wh(?:o|ich)|here|the best|\d+ \w+s)\b.*\w$",
    re.IGNORECASE,
)
_STEM = 5

# Weights in the log odds that a sentence holds the answer.
_SCORE, _OWN_WORDS, _FOLLOWS, _LEANS_ON, _IS_LEANT_ON = 0.38, 2.3, 0.4, 1.5, 0.6
# The least chance for which a reader is given one more sentence.
_WORTH_READING = 0.005


def can_answer(sentence: str) -> bool:
    return bool(sentence.strip()) and not _ONLY_PROMISES.match(sentence.strip())


def words_held(texts: Sequence[str], words: Sequence[str]) -> Flags:
    """One row for each text. A word counts in any inflection."""
    stems = [word.removesuffix("s")[:_STEM] for word in words]
    held = [[stem in text for stem in stems] for text in map(str.lower, texts)]
    return np.array(held, bool).reshape(len(texts), len(words))


def quote_of(sentences: Sequence[str], scores: Floats, words: Sequence[str]) -> str:
    """`scores` are the answering model's, and `words` the question's."""
    held = words_held(sentences, words)
    own_words = (held / np.maximum(held.sum(axis=0), 1)).sum(axis=1) / max(len(words), 1)
    behind = scores - scores.max()
    odds = _SCORE * behind + _OWN_WORDS * own_words
    best = int(odds.argmax())
    weights = np.exp(odds + _from_neighbours(sentences, np.exp(behind / 2)))
    chances = weights / weights.sum()
    spans = [
        (start, end)
        for start in range(best, -1, -1)
        for end in range(best + 1, len(sentences) + 1)
        if len("".join(sentences[start:end]).strip()) <= MAX_QUOTE
    ]
    start, end = max(spans, key=lambda span: (chances[slice(*span)] - _WORTH_READING).sum())
    return "".join(sentences[start:end]).strip()


def _from_neighbours(sentences: Sequence[str], pull: Floats) -> Floats:
    """The answer often stands beside the sentence that best echoes the question."""
    leans = np.array([bool(_LEANS_BACK.match(sentence)) for sentence in sentences[1:]])
    odds = np.zeros(len(sentences))
    odds[1:] += (_FOLLOWS + _LEANS_ON * leans) * pull[:-1]
    odds[:-1] += _IS_LEANT_ON * leans * pull[1:]
    return odds
