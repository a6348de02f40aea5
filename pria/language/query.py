"""What someone means by "that piece about sleep on the BBC last month"."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from pria.clock import DAY
from pria.urls import parent_sites

_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_UNIT = "day|week|month|year"
_YEAR = r"(?:19|20)\d\d"
# dateparser finds dates in almost any words, so it is shown only phrases that surely are one.
_WHEN = re.compile(
    rf"\b(?:(?:from|in|on|the) )*(?P<plain>today|yesterday|(?:last|this|past) (?:{_UNIT})"
    rf"|(?:\w+|a (?:few|couple of)) (?:{_UNIT})s? ago|\d{{4}}-\d\d-\d\d)\b"
    rf"|\b(?:(?:from|in|on|last) )+(?P<named>{_WEEKDAY}|{_YEAR}"
    rf"|(?:\d\d? )?(?:{_MONTH})(?: \d\d?\b)?(?:,? {_YEAR})?)\b",
    re.IGNORECASE,
)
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
_DAYS_IN = {"day": 1, "week": 7, "month": 31, "year": 366}


@dataclass(frozen=True)
class Query:
    subject: str
    period: tuple[float, float] | None
    sites: frozenset[str]


def parse_query(text: str, now: float, known_sites: Collection[str]) -> Query:
    text, period = " ".join(text.split()), None
    if len(keywords(text)) > _LONGEST_MEMORY:
        return Query(text, None, frozenset())
    if (when := _WHEN.search(text)) and (period := _period(when["plain"] or when["named"], now)):
        text = f"{text[: when.start()]} {text[when.end() :]}"
    text, sites = _without_site(" ".join(text.split()), known_sites)
    return Query(_OPENING.sub("", " ".join(text.split()) + " ").strip(), period, sites)


def keywords(text: str) -> list[str]:
    words = list(dict.fromkeys(re.findall(r"[^\W_]+", text.lower())))
    return [word for word in words if word not in _SMALL_WORDS] or words


def _period(phrase: str, now: float) -> tuple[float, float] | None:
    from dateparser.date import DateDataParser

    phrase = (
        phrase.lower().replace("past", "last").replace("a few", "3").replace("a couple of", "2")
    )
    settings = {
        "RELATIVE_BASE": datetime.fromtimestamp(now),  # noqa: DTZ006 - the user's own days
        "PREFER_DATES_FROM": "past",
        "PREFER_DAY_OF_MONTH": "first",
        "PREFER_MONTH_OF_YEAR": "first",
    }
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(phrase)
    if not found.date_obj or found.date_obj.year < 1971:
        return None
    day = found.date_obj.replace(hour=0, minute=0, second=0, microsecond=0)
    start, length = day.timestamp(), _DAYS_IN[found.period] * DAY
    if phrase.endswith(" ago"):
        return start - length, start + DAY + length  # Nobody remembers exactly.
    if not phrase.startswith(("last", "this")):
        return start, start + length
    into_it = {"week": day.weekday(), "month": day.day - 1, "year": day.timetuple().tm_yday - 1}
    first_day = start - into_it.get(found.period, 0) * DAY
    # "Last month" may mean the calendar's or the past thirty days, so both count.
    return first_day, max(first_day + length, now - length / 4)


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
