"""What the words of two headlines say about whether they tell one story."""

import re
from collections.abc import Container, Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

# Chinese and Japanese have no spaces, so each pair of characters stands for a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?=([{_UNSPACED}]{{2}}))|(\d+(?:[.,]\d+)*|[^\W\d_{_UNSPACED}]+)")
_LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_LAST_LATIN = "\u024f"
_STEM = 6
_FILLER_WORDS = """
    a after amid an and are as at be been but by for from has have he her his how i in into is it
    its my new of on our over say says she that the their they this to vs was we what who why will
    with you your
"""
_FILLER = frozenset(_FILLER_WORDS.split())


class Wording(NamedTuple):
    tokens: list[str]
    stems: list[str]
    vocabulary: frozenset[str]

    @property
    def is_latin(self) -> bool:
        return 2 * sum(token[0] <= _LAST_LATIN for token in self.tokens) > len(self.tokens)


def fingerprint(title: str) -> str:
    """The same for headlines that differ only in case, spacing and punctuation."""
    return " ".join(_LETTERS_AND_DIGITS.findall(title.casefold())) or title


def wording(title: str) -> Wording:
    found = (pair or word for pair, word in _WORD.findall(_POSSESSIVE.sub("", title)))
    tokens = [token for token in found if token.casefold() not in _FILLER]
    stems = [_stem(token) for token in tokens]
    return Wording(tokens, stems, frozenset(stems))


def common_words(texts: Iterable[str]) -> set[str]:
    """Words that someone writes in lower case, and that are therefore not names."""
    return {word for text in texts for word in text.split() if word.islower()}


def overlap(one: Wording, other: Wording) -> float:
    return len(one.vocabulary & other.vocabulary) / max(len(one.vocabulary | other.vocabulary), 1)


class Difference(NamedTuple):
    swaps_facts: bool
    """Where one has a name or number, the other has another: two matches, firms or days."""
    swaps_only: bool
    """They are one sentence with different words in its slots."""


def difference(one: Wording, other: Wording, common: Container[str]) -> Difference:
    steps = SequenceMatcher(None, one.stems, other.stems, autojunk=False).get_opcodes()
    swaps_facts = any(
        _facts(one.tokens[a:b], other, common) & _facts(other.tokens[c:d], one, common)
        for kind, a, b, c, d in steps
        if kind == "replace"
    )
    changes = [(b - a, d - c) for kind, a, b, c, d in steps if kind != "equal"]
    in_slots = all(1 <= size <= 2 for change in changes for size in change)
    return Difference(swaps_facts, bool(changes) and in_slots)


def _facts(tokens: list[str], other: Wording, common: Container[str]) -> set[str]:
    """The kinds of fact among the tokens that the other headline lacks."""
    return {
        "number" if token[0].isdigit() else "name"
        for token in tokens
        if _stem(token) not in other.vocabulary
        and (token[0].isdigit() or (token[0].isupper() and not _is_common(token, common)))
    }


def _is_common(token: str, common: Container[str]) -> bool:
    return token.istitle() and len(token) > 3 and token.lower() in common


def _stem(token: str) -> str:
    if token[0].isdigit():
        return token.replace(",", "")
    return token.casefold().removesuffix("s")[:_STEM]
