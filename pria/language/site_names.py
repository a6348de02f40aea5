"""The sites that "on the BBC", "a New Scientist piece" or "site:lwn.net" names."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from pria.urls import parent_sites

KIND = (
    r"(?:(?:piece|article|post|essay|thing|page|report|column|video|thread|link|write-?up|item)s?"
    r"|stor(?:y|ies))"
)
"""What people call a page."""

# These say something of the page too, so they stay in the subject.
_GENRE = r"(?:analysis|editorial|opinion|op-ed|profile|review|interview|obituary|explainer|guide)"

_NAME = r"[\w.'’&-]+"
_AFTER = re.compile(
    rf"(?:\bsite:|\b(?:on|from|in|at|by|via|according to|it was) )"
    rf"(?=(?P<name>{_NAME}(?: {_NAME}){{0,4}}))",
    re.IGNORECASE,
)
_BEFORE = re.compile(
    rf"(?P<name>(?:{_NAME} ){{1,4}}?)(?=(?:{KIND}|{_GENRE}|one|say about)\b)", re.IGNORECASE
)
_HOST = re.compile(r"\b(?:https?://)?(?P<name>[\w-]+(?:\.[\w-]+)+)")
_ARTICLES = {"the", "der", "die", "dem", "le", "la", "el", "il"}
_SMALL = {"a", "an", "the", "of", "and", "about", "on", "in", "to", "for", "that", "with"}
_NICKNAMES = {"nyt": "nytimes", "wapo": "washingtonpost", "hackernews": "ycombinator"}
_TRAILERS = {"news", "site", "website", "blog", "magazine", "online", "newspaper"}
# As part of a host, these name no site.
_COMMON_LABELS = _TRAILERS | {"www", "com", "org", "net", "gov", "edu", "docs", "edition", "blogs"}


def without_site(text: str, known_sites: Collection[str]) -> tuple[str, frozenset[str]]:
    for start, end, words in _candidates(text):
        called = _by_name(tuple(known_sites))
        if sites := frozenset(site for name in _spellings(words) for site in called.get(name, ())):
            return f"{text[:start]} {text[end:]}", sites
    return text, frozenset()


def _candidates(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each stretch that could name a site, with the words of the name. Longer names come first."""
    for found in _AFTER.finditer(text):
        words = found["name"].split()
        for count in range(len(words), 0, -1):
            yield found.start(), found.end() + len(" ".join(words[:count])), words[:count]
    for found in _BEFORE.finditer(text):
        words = found["name"].split()
        for first in range(len(words)):
            if words[first].lower() != "the":
                yield found.end() - len(" ".join(words[first:])) - 1, found.end(), words[first:]
    for found in _HOST.finditer(text):
        yield found.start(), found.end(), [found["name"]]


def _spellings(typed: list[str]) -> set[str]:
    """The New York Times may be newyorktimes, nytimes or nyt."""
    words = [re.sub(r"^www\.|['’]s$|[-'’&]|\.$", "", word.lower()) for word in typed]
    plain = words[1:] if len(words) > 1 and words[0] in _ARTICLES else words
    names = {"".join(words), "".join(plain), "the" + "".join(plain)}
    if typed[-1].istitle():
        names.add("".join(plain) + "news")
    if len(plain) > 1 and plain[-1] in _TRAILERS:
        names |= {"".join(plain[:-1]), "the" + "".join(plain[:-1])}
    if len(plain) > 1 and _SMALL.isdisjoint(plain):
        initials = "".join(word[:1] for word in plain)
        names |= {initials[:-1] + plain[-1], initials}
    names |= {_NICKNAMES[name] for name in names if name in _NICKNAMES}
    # Two letters are a name only in capitals: the FT, the Financial Times.
    return {name for name in names if len(name) > 2 or typed[-1][:1].isupper()} - _COMMON_LABELS


@lru_cache(maxsize=1)
def _by_name(sites: tuple[str, ...]) -> dict[str, list[str]]:
    called: dict[str, list[str]] = {}
    for site in sites:
        plain = site.replace("-", "")
        for name in {*plain.split(".")[:-1], *parent_sites(plain)[:-1]}:
            called.setdefault(name, []).append(site)
    return called
