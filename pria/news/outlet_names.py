"""An outlet's name, from a feed's title such as "Home - Example.com: Breaking News"."""

import re

from pria.sites import domain_of

_SEPARATOR = re.compile(r"\s+[-–—|>»·•]+\s+|:\s+")
_NOT_LETTER = re.compile(r"[\W_]+")
_LONGEST = 5
_GENERIC_WORDS = """
    all and archives articles atom blog breaking business comments content feed from front headlines
    home homepage international latest news on page posts rss stories tech technology the top
    updates us world aktuelles nachrichten schlagzeilen actualités noticias notícias notizie nieuws
    najnowsze wiadomości
"""
_GENERIC = frozenset(_GENERIC_WORDS.split())
_PADDING = _GENERIC - {
    "blog",
    "business",
    "international",
    "news",
    "tech",
    "technology",
    "the",
    "world",
}


def outlet_name(title: str, site: str) -> str:
    """Empty if the title names nobody, and the site is the better name."""
    parts = [part.split() for part in _SEPARATOR.split(title.rstrip(": "))]
    named = [words for words in parts if not _GENERIC.issuperset(map(str.lower, words))]
    is_plain = len(parts) == 1 and len(parts[0]) <= _LONGEST
    if is_plain and named and _PADDING.isdisjoint(title.lower().split()[:: len(parts[0]) - 1 or 1]):
        return title
    label = _letters(domain_of(site).partition(".")[0])
    spelt = (name for words in named for name in _spellings(words, label))
    short = (" ".join(words) for words in named if len(words) <= _LONGEST)
    return next(spelt, None) or next(short, title if label.isdigit() else "")


def _spellings(words: list[str], label: str) -> list[str]:
    """The runs of words that spell the site's name or abbreviate to it, longest first."""
    runs = [
        words[start : start + length]
        for length in range(_LONGEST, 0, -1)
        for start in range(len(words) - length + 1)
    ]
    return [
        " ".join(run).strip(",;.").removeprefix("www.")
        for run in runs
        if label and _spells(run, label)
    ]


def _spells(run: list[str], label: str) -> bool:
    letters = _letters(re.sub(r"^www\.|\.[a-z.]{2,6}$", "", " ".join(run).lower()))
    initials = "".join(word[0] for word in run).lower()
    core = letters.removeprefix("the")
    return label.removeprefix("the") in (core, core.removesuffix("news")) or (
        len(run) > 2 and initials == label
    )


def _letters(text: str) -> str:
    return _NOT_LETTER.sub("", text.lower())
