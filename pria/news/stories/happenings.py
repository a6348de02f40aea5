"""What a headline says has happened, as against what may, and however it is worded."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from pria.characters import unaccented
from pria.news.headlines import fingerprint, words_of

DONE = "done"

Claim = frozenset[str]
"""The kinds of happening that one word may stand for."""

# How many words a hedge reaches forward, and a word such as "expected" back.
_HEDGED, _FORETOLD = 3, 2
_LONGEST_PHRASE = 3
_MOST_WORDS = 60
# What follows one of these is background, and was known before.
_BACKGROUND = frozenset({"after", "following", "amid", "despite", "since", "nach", "apres", "tras"})
_NUMBER = re.compile(r"\b(\d+|two|three|four|five|six|seven|eight|nine|ten|twelve)\b")
_PAST = re.compile(r"[a-z]{3,}[^e]ed")
_AGE = re.compile(r"\b(aged?|at)\s+\d+|\d+[- ]years?|, \d+,|\b(19|20)\d\d\b")


class Report(NamedTuple):
    claims: frozenset[Claim]
    background: frozenset[str]
    is_pending: bool
    """Nothing has happened yet, and something is awaited."""
    toll: int


@lru_cache(maxsize=20_000)
def report_of(headline: str, language: str | None = None) -> Report:
    found = list(_phrases(headline, language or "en"))
    hedges = [end for _, end, roles in found if "hedges" in roles]
    foretellings = [start for start, _, roles in found if "ahead" in roles]
    waits = [end for _, end, roles in found if "waiting" in roles]  # "Search launched" is no end.
    aside = min((start for start, _, roles in found if "aside" in roles and start), default=999)
    claims, background, aims = set(), set[str](), set[str]()
    for start, end, roles in found:
        is_doubtful = any(0 <= start - hedge < _HEDGED for hedge in hedges) or any(
            0 <= word - end < _FORETOLD for word in foretellings
        )
        if not (kinds := roles & _kinds()) or headline.endswith("?"):
            continue
        if is_doubtful:
            aims |= kinds
        elif start > aside:
            background |= kinds - {DONE}
        elif kinds != {DONE} or not (foretellings or start in waits):
            claims.add(kinds - {DONE} or kinds)
    # "A deal to end the strike" has as good as ended it.
    if any("agreed" in claim or "approved" in claim for claim in claims):
        background |= aims
    is_open = any(roles & {"hedges", "ahead", "waiting"} for *_, roles in found)
    toll = _toll(headline) if any("dead" in claim for claim in claims) else 0
    return Report(frozenset(claims), frozenset(background), is_open and not claims, toll)


def implied_by(kinds: Claim) -> set[str]:
    return {DONE, *kinds, *(k for kind in kinds for k in _table()["implies"].get(kind, "").split())}


def may_tell_more(headline: str, earlier: str, language: str | None) -> bool:
    """Whether something may have happened since. In a language with no word list, it may."""
    if (language or "en") not in _table():
        return True
    report, before = report_of(headline, language), report_of(earlier, language)
    known = before.background.union(*before.claims)
    known = known if before.is_pending else frozenset(implied_by(known))
    is_new = any(map(known.isdisjoint, report.claims))
    return is_new or report.toll > before.toll or are_opposites(headline, earlier)


def are_opposites(headline: str, other: str) -> bool:
    ours, theirs = (
        {role for *_, roles in _phrases(each, "en") for role in roles} & {"up", "down"}
        for each in (headline, other)
    )
    return len(ours) == len(theirs) == 1 and ours != theirs


def _toll(headline: str) -> int:
    """The whole number nearest to the word for death."""
    words = [word.stem for word in words_of(_AGE.sub(" ", headline))]
    deaths = [n for n, stem in enumerate(words) if stem in _death_stems()]
    numbers = [
        (abs(n - death), int(stem))
        for n, stem in enumerate(words)
        for death in deaths
        if stem.isdecimal() and len(stem) < 8
    ]
    return min(numbers, default=(0, 0))[1]


def _phrases(headline: str, language: str) -> Iterator[tuple[int, int, frozenset[str]]]:
    """Where each known phrase starts and ends, and its roles. The longest at a place wins."""
    text, lexicon = _NUMBER.sub("N", unaccented(fingerprint(headline))), _lexicon(language)
    words = text.split()[:_MOST_WORDS]
    start = 0
    while start < len(words):
        end = start + 1
        if words[start] in lexicon:
            for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
                if roles := lexicon.get("_".join(words[start:end])):
                    yield start, end, roles
                    break
        elif language == "en" and start and _PAST.fullmatch(words[start]):
            yield start, end, frozenset({DONE})
        start = end


@cache
def _lexicon(language: str) -> dict[str, frozenset[str]]:
    """Each phrase's roles. Its first word is listed too, if only with none."""
    lists = dict(_table().get(language, {}))
    lists |= lists.pop("kinds", {}) | {"aside": " ".join(_BACKGROUND)}
    lists |= dict(zip(("up", "down"), lists.pop("opposites", []), strict=False))
    roles = defaultdict(set)
    for role, phrases in lists.items():
        for phrase in (form for entry in phrases.split() for form in _forms(entry)):
            roles[phrase].add(role)
            roles.setdefault(phrase.partition("_")[0], set())
    return {phrase: frozenset(some) for phrase, some in roles.items()}


def _forms(entry: str) -> list[str]:
    verb, plus, rest = entry.partition("+")
    third = "es" if verb.endswith(("s", "sh", "ch", "o")) else "s"
    past = ["d"] if verb.endswith("e") else ["ed", f"{verb[-1]}ed"]
    endings = ["", third, *past] if plus else [""]
    return [verb + ending + rest for ending in endings]


@cache
def _kinds() -> frozenset[str]:
    return frozenset(_table()["en"]["kinds"])


@cache
def _death_stems() -> set[str]:
    lexicons = [_lexicon(language) for language in _table() if language != "implies"]
    words = [word for each in lexicons for word, roles in each.items() if "dead" in roles]
    return {word.stem for word in words_of(" ".join(each for each in words if "_" not in each))}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("happenings.toml").read_text("utf-8"))
