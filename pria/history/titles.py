"""Part a page's title into its headline and the names that the site puts around it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pria.history.vocabulary import WORDS, words_of

MAX_TITLE_LENGTH = 300
MAX_NAME_WORDS = 6

_SEPARATOR = re.compile(r"( (?:[-–—|·•»›/_~:]|::|--|>>?) |｜|(?<=[^\x00-\u2e7f])[|_])")
_BESIDE_QUOTES = re.compile(_SEPARATOR.pattern.replace("»", ""))
_DASHES = {":", "-", "–", "—", "--", "/", "~"}
_SIGN_OFF = re.compile(r"by( [A-Z]\S*){1,3}|r/\w+")
_UNREAD_COUNT = re.compile(r"^\(\d+\+?\) ")
_INVISIBLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\u200b\u200e\u200f\ufeff]")


class Title(NamedTuple):
    headline: str
    names: list[str]


def tidy(text: str, limit: int = MAX_TITLE_LENGTH) -> str:
    return " ".join(_INVISIBLE.sub(" ", text[: 4 * limit]).split())[:limit]


class HouseStyle:
    """How one site writes its titles, learnt from a few of them."""

    def __init__(self, site: str, titles: Sequence[str]) -> None:
        labels = site.split(".")[:-1]
        self._labels = [_squash(label) for label in labels if label not in WORDS["generic_labels"]]
        self._is_host = cache(self._resembles_host)
        self._others = {title: _pieces(title) for title in map(tidy, titles) if title}

    def split(self, title: str) -> Title:
        others = [pieces for other, pieces in self._others.items() if other != title]
        pieces, names = _pieces(title), list[str]()
        while len(pieces) > 1:
            end = self._name_end(pieces, others, is_first=not names)
            if end is None:
                break
            names.append(pieces[end])
            pieces = pieces[:-2] if end else pieces[2:]
        headline = "".join(pieces)
        rest, _, name = headline.rpartition(" on ")
        if rest and not names and self.is_site_name(name):
            return Title(rest, [name])
        name, colon, rest = headline.partition(": ")
        if colon and (
            self._is_host(name) or (len(others) > 2 and all(o[0].startswith(name) for o in others))
        ):
            return Title(rest.strip(), [*names, name])
        return Title(headline, names)

    def is_site_name(self, title: str) -> bool:
        return len(title) < 40 and _squash(_UNREAD_COUNT.sub("", title)) in self._labels

    def _name_end(self, pieces: list[str], others: list[list[str]], is_first: bool) -> int | None:
        """-1 if the last piece is a name, 0 if the first is. The surest evidence is tried first."""
        for end in (-1, 0):
            piece = pieces[end]
            sharers = sum(len(other) > 1 and piece in other for other in others)
            is_usual = sharers > 0 and 2 * sharers >= len(others)
            if is_usual or self._is_host(piece) or (end and _SIGN_OFF.fullmatch(piece)):
                return end
        separated = sum(len(other) > 1 for other in others)
        may_guess = is_first and (len(others) < 2 or 2 * separated > len(others))
        length = len("".join(pieces))
        for end in (-1, 0):
            piece, separator = pieces[end], pieces[-2 if end else 1].strip()
            words = piece.split()
            if len(words) > MAX_NAME_WORDS:
                continue
            is_shorter = 2 * len(piece) + len(separator) < length
            if separator not in _DASHES:
                if is_shorter:
                    return end
            elif may_guess and _is_name(words):
                # A leading name is as often the subject: "Roger Federer - a life in tennis".
                is_paper = not WORDS["publications"].isdisjoint(words_of(piece))
                if (is_paper and (is_shorter or end)) or (end and is_shorter and len(words) <= 4):
                    return end
        return None

    def _resembles_host(self, piece: str) -> bool:
        words = piece.split()
        if not words or len(words) > MAX_NAME_WORDS:
            return False
        squashed = _squash(piece.partition(",")[0].removesuffix(".com"))
        initials = "".join(word[0] for word in words).lower()
        is_name = _is_name(words)
        return any(
            squashed == label
            or (len(initials) > 2 and is_name and label in (initials, initials[1:]))
            or (is_name and len(words) <= 3 and len(label) > 2 and squashed.startswith(label))
            or (is_name and 3 * len(squashed) >= 2 * len(label) and label.startswith(squashed))
            for label in self._labels
        )


def _pieces(title: str) -> list[str]:
    """Texts at the even places, and the separators between them at the odd ones."""
    # In French, a spaced » closes a quotation.
    separator = _BESIDE_QUOTES if "«" in title else _SEPARATOR
    return separator.split(_UNREAD_COUNT.sub("", title).strip(" |"))


def _squash(text: str) -> str:
    return "".join(words_of(text)).removeprefix("the")


def _is_name(words: list[str]) -> bool:
    if not words or words[-1][-1] in "?.'’\"”" or words[0].lower() in WORDS["clause_openers"]:
        return False
    if len(words) == 1 and "." in words[0]:
        return True
    return not words[0].islower() and all(
        not word.islower() or word in WORDS["name_joiners"] for word in words
    )
