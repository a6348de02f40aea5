"""What someone means by "that piece about sleep on the BBC last month"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from pria.language.periods import Period, without_period
from pria.urls import parent_sites

_WHERE = re.compile(
    r"(?:\bsite:|\b(?:on|from|in|at) (?:the )?)(?P<name>[\w.-]+(?: [\w-]+){0,3})"
    r"|\b(?P<host>[\w-]+(?:\.[\w-]+)+)",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"^(?:(?:that|the|an?|some) )?(?:piece|article|story|post|essay|thing|page|something)s? "
    r"(?:I read )?(?:about|on) ",
    re.IGNORECASE,
)
_SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a about after also an and are as at be been but by can could did do for from had has "
        "have he her his how i if in into is it its more my not of on one or our s said she so "
        "than that the their them there they this to was we were what when which who why will "
        "with would you",
    )
)
# With more keywords it is a passage from the page, and its dates are the story's own.
_LONGEST_MEMORY = 9


@dataclass(frozen=True)
class Query:
    subject: str
    period: Period | None
    sites: frozenset[str]


def parse_query(text: str, now: float, known_sites: Collection[str]) -> Query:
    text = " ".join(text.split())
    if len(keywords(text)) > _LONGEST_MEMORY:
        return Query(text, None, frozenset())
    text, period = without_period(text, now)
    text, sites = _without_site(" ".join(text.split()), known_sites)
    return Query(_OPENING.sub("", " ".join(text.split()) + " ").strip(), period, sites)


def keywords(text: str) -> list[str]:
    words = list(dict.fromkeys(re.findall(r"[^\W_]+", text.lower())))
    return [word for word in words if word not in _SMALL_WORDS] or words


def _without_site(text: str, known_sites: Collection[str]) -> tuple[str, frozenset[str]]:
    start = 0
    while where := _WHERE.search(text, start):
        group = "name" if where["name"] else "host"
        words = where[group].split()
        for count in range(len(words), 0, -1):
            names = _spellings(words[:count])
            if sites := frozenset(site for site in known_sites if _is_called(site, names)):
                end = where.start(group) + len(" ".join(words[:count]))
                return f"{text[: where.start()]} {text[end:]}", sites
        start = where.start(group) + len(words[0])
    return text, frozenset()


def _spellings(words: list[str]) -> set[str]:
    """The New York Times may be newyorktimes, nytimes or nyt."""
    words = [word.lower().removeprefix("www.").rstrip(".") for word in words]
    initials = "".join(word[:1] for word in words)
    names = {"".join(words), "the" + "".join(words), initials[:-1] + words[-1], initials}
    return {name for name in names if len(name) > 2}


def _is_called(site: str, names: set[str]) -> bool:
    labels = site.replace("-", "").split(".")[:-1]
    return not names.isdisjoint([*labels, *parent_sites(site)[:-1]])
