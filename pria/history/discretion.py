"""Pages about the user's own affairs, which stay out, and sensitive ones, which go unquoted."""

import re

from pria.history.vocabulary import WORDS, words_of
from pria.model.history import Meaning

SENSITIVE = 0.25
# How like a notice a title must be: when it speaks to its reader, and when it does not.
ADDRESSED, UNADDRESSED = 0.22, 0.35
# How much more where the address is that of something published, and again for advice.
BENEFIT_OF_DOUBT = 0.25

_SENSITIVE_WORD = re.compile(
    "|".join(sorted(word.replace("*", r"\w*") for word in WORDS["sensitive"]))
)


def speaks_to_reader(title: str) -> bool:
    return not WORDS["addressing"].isdisjoint(words_of(title))


def is_worded_as_notice(title: str, is_a_record: bool) -> bool:
    """As "Your loan has been approved". Advice asks or explains: "Why your loan was refused"."""
    words = words_of(title)
    return (
        not WORDS["addressing"].isdisjoint(words[:1])
        and not WORDS["affairs"].isdisjoint(words)
        and (is_a_record or not WORDS["standings"].isdisjoint(words))
        and not _is_advice(title, words)
    )


def means_a_notice(title: str, meaning: Meaning, looks_published: bool) -> bool:
    bar = ADDRESSED if speaks_to_reader(title) else UNADDRESSED
    bar += BENEFIT_OF_DOUBT * (looks_published + _is_advice(title, words_of(title)))
    return meaning.affairs >= bar


def is_confidence(title: str, meaning: Meaning) -> bool:
    """Something sensitive, said straight to the reader: "You carry the gene"."""
    words = words_of(title)
    is_direct = not WORDS["addressing"].isdisjoint(words[:1]) and not _is_advice(title, words)
    return is_direct and is_sensitive(title, meaning)


def is_sensitive(text: str, meaning: Meaning) -> bool:
    """It errs towards yes, which costs only a reason."""
    has_word = any(map(_SENSITIVE_WORD.fullmatch, words_of(text)))
    return has_word or meaning.sensitive >= SENSITIVE or meaning.affairs >= UNADDRESSED


def _is_advice(title: str, words: list[str]) -> bool:
    return "?" in title or not WORDS["advising"].isdisjoint(words)
