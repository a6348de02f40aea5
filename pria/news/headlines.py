"""What the words of two headlines say about whether they tell one story."""

import re
from typing import NamedTuple

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_FILLER = frozenset(
    [
        "a",
        "after",
        "amid",
        "an",
        "and",
        "are",
        "as",
        "at",
        "be",
        "been",
        "but",
        "by",
        "for",
        "from",
        "has",
        "have",
        "he",
        "her",
        "his",
        "how",
        "in",
        "into",
        "is",
        "it",
        "its",
        "new",
        "not",
        "of",
        "on",
        "or",
        "over",
        "says",
        "say",
        "she",
        "that",
        "the",
        "their",
        "they",
        "this",
        "to",
        "up",
        "vs",
        "was",
        "what",
        "who",
        "why",
        "will",
        "with",
    ]
)
# Headlines this alike were filled into one template, unless they differ in common words only.
_TEMPLATE = 0.4


class Wording(NamedTuple):
    words: frozenset[str]
    names: frozenset[str]
    numbers: frozenset[str]


def fingerprint(title: str) -> str:
    return " ".join(_WORD.findall(title.casefold()))


def wording(title: str) -> Wording:
    tokens = [t for t in _WORD.findall(_POSSESSIVE.sub("", title)) if t.casefold() not in _FILLER]
    return Wording(
        frozenset(map(_stem, tokens)),
        frozenset(_stem(token) for token in tokens if token[0].isupper()),
        frozenset(_stem(token) for token in tokens if token[0].isdigit()),
    )


def overlap(one: Wording, other: Wording) -> float:
    return len(one.words & other.words) / max(len(one.words | other.words), 1)


def conflict(one: Wording, other: Wording) -> bool:
    """Whether each has a name or number where the other has another: two matches, two days."""
    if overlap(one, other) < _TEMPLATE:
        return False
    if one.numbers - other.words and other.numbers - one.words:
        return True
    return bool(one.names - other.words and other.names - one.words)


def _stem(token: str) -> str:
    return token.replace(",", "") if token[0].isdigit() else token.casefold().removesuffix("s")[:6]
