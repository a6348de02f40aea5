"""The telling words of a headline, and what their spelling says about which are names."""

import re
from functools import lru_cache
from typing import NamedTuple

from pria.characters import IDEOGRAPHS, KANA, unaccented

# Chinese and Japanese have no spaces, so each pair of characters stands for a word.
_UNSPACED = KANA + IDEOGRAPHS
_SCORE = r"\d{1,3}[-–]\d{1,3}\b"
_WORD = re.compile(
    rf"(?=([{_UNSPACED}]{{2}}))|({_SCORE}|\d+(?:[.,]\d+)*|[^\W\d_{_UNSPACED}]+\d*)|[.:?!|–—]| - "
)
_LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_INITIALS = re.compile(r"\b([A-Z])\.([A-Z])\b\.?")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|ians?|ine|e)$")
_STEM = 6
_FILLER = """
    a about after against amid an and are as at be been before but by during for from has have he
    her his how i in into is it its my new of on our over say says she that the their they this to
    under vs was we were what when who why will with you your
"""
_CALENDAR = """
    january february march april may june july august september october november december jan feb
    aug sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
"""
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
# Other words for a country, in English and beyond, that do not begin as its name does.
_COUNTRIES = {
    "us": "usa america american americans washington eeuu",
    "uk": "britain british briton britons grossbritannien britische britischen",
    "switzerland": "swiss schweiz schweizer suisse suiza svizzera szwajcarii",
    "germany": "deutschland deutsche deutschen allemagne alemania niemcy niemczech",
    "austria": "osterreich autriche",
    "france": "french",
    "netherlands": "dutch niederlande niederlanden holland",
    "spain": "spanish spanien espagne espana",
    "greece": "griechenland grece grecia",
    "sweden": "schweden suede suecia",
    "denmark": "danish danemark dinamarca",
    "poland": "polish polen pologne polonia polska",
    "ireland": "irish irland irlande irlanda",
    "finland": "finnish finnland",
    "yemen": "jemen",
    "wales": "welsh",
    "philippines": "filipino filipinas",
    "china": "beijing peking",
    "russia": "moscow kremlin moskau kreml rosja",
}
_SAME_AS = {word: str(number) for number, word in enumerate(_NUMBERS.split())} | {
    word: country for country, words in _COUNTRIES.items() for word in words.split()
}
_FILLERS, _DATES = frozenset(_FILLER.split()), frozenset(_CALENDAR.split())


class Word(NamedTuple):
    stem: str
    is_named: bool
    """Written as only a name would be. A score counts: it tells one match from another."""
    is_plain: bool
    """Written as no name would be."""


def fingerprint(title: str) -> str:
    """The same for headlines that differ only in case, spacing and punctuation."""
    return " ".join(_LETTERS_AND_DIGITS.findall(title.casefold())) or title


@lru_cache(maxsize=10_000)
def words_of(text: str, language: str | None = None) -> tuple[Word, ...]:
    tokens, opens = [], True
    for pair, word in _WORD.findall(_INITIALS.sub(r"\1\2", _POSSESSIVE.sub("", text))):
        if (token := pair or word) and not _is_filler(token, language):
            tokens.append((token, opens))
        opens = not token
    # Capitals say nothing in a Title Case Headline, nor in German, where every noun has one.
    has_case = language != "de" and any(t.islower() and len(t) > 2 for t, _ in tokens)
    shouts = text.isupper()
    return tuple([_word(token, has_case and not opens, shouts) for token, opens in tokens])


@lru_cache(maxsize=50_000)
def _word(token: str, capital_tells: bool, shouts: bool) -> Word:
    folded = unaccented(token.casefold())
    if folded[:1].isdigit():
        sides = sorted(re.split("[-–]", folded.replace(",", "")))
        return Word("-".join(sides), len(sides) > 1, len(sides) == 1)
    is_plain = token.islower() or folded in _DATES
    is_named = (capital_tells and token[0].isupper()) or (token.isupper() and not shouts)
    stem = _ENDING.sub("", _SAME_AS.get(folded, folded))[:_STEM] or token
    return Word(stem, is_named and not is_plain, is_plain or stem.isdigit())


@lru_cache(maxsize=50_000)
def _is_filler(token: str, language: str | None) -> bool:
    if token.isalpha() and token.isascii() and len(token) == 1:
        return True
    if language in (None, "en"):
        return token.casefold() in _FILLERS
    return len(token) <= 3 and token[1:].islower()
