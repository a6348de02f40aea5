"""Tell reading from chores, before anything is stored."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pria.history import clues
from pria.history.clues import MOST_FROM_A_TITLE, READING, STRONG, Address, Clue
from pria.history.habits import Habits, origin_of
from pria.history.titles import HouseStyle, Title, tidy
from pria.history.vocabulary import PRIVATE, words_of
from pria.model.history import Page, Signal, Visit
from pria.urls import clean_url, site_of, url_key, without_secrets

ENOUGH_EVIDENCE = 2
PLAIN_EVIDENCE = 5
LEAST_CERTAINTY = ENOUGH_EVIDENCE / PLAIN_EVIDENCE
BOOKMARK_WEIGHT = 3
COMPANY_WEIGHT = 2
LINGER_SECONDS = 45
REMEMBERED = 8192
MIN_POST_LENGTH = 16
MAX_DESCRIPTION_LENGTH = 1000


class Place(NamedTuple):
    key: str
    url: str
    site: str
    address: Address


def locate(url: str) -> Place | None:
    """How the history names an address. Clues come from the whole of it, secrets included."""
    cleaned = clean_url(url)
    if cleaned is None:
        return None
    kept, site = without_secrets(cleaned), site_of(cleaned)
    return Place(url_key(kept), kept, site, Address.of(cleaned, site))


@dataclass
class Sifted:
    found: int = 0
    pages: list[Page] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    routines: set[str] = field(default_factory=set)
    """Keys of pages that would be reading, were they not opened day after day."""


class Verdict(NamedTuple):
    reason: str
    place: Place | None = None
    title: str = ""
    certainty: float = 1


class Sieve:
    """Judges the visits of one source.

    What the user has `chosen`, and what a feed lists (`feed_title` knows its key), is reading
    unless it is private.
    """

    def __init__(
        self,
        habits: Habits,
        chosen: bool = False,
        feed_title: Callable[[str], str | None] = lambda key: None,
    ) -> None:
        self._habits, self._chosen, self._feed_title = habits, chosen, feed_title
        remembered = lru_cache(maxsize=REMEMBERED)
        self._neighbours = remembered(habits.neighbours)
        self._style = remembered(self._learn_style)
        self._company = remembered(self._weigh_company)
        self._verdict = remembered(self._judge)

    def sift(self, visits: Iterable[Visit]) -> Sifted:
        visits = sorted(visits, key=lambda visit: visit.at or 0)
        lingered = {visit.url for visit in visits if (visit.dwell or 0) >= LINGER_SECONDS}
        sifted, pages = Sifted(len(visits)), dict[str, Page]()
        for visit in visits:
            reason, place, title, certainty = self._verdict(
                _spelling(visit), visit.title, visit.signal, visit.url in lingered
            )
            if place is None or reason != READING:
                sifted.skipped[reason] += 1
                if place and reason == "routine":
                    sifted.routines.add(place.key)
                continue
            url = place.url if visit.url else None
            page = pages.setdefault(place.key, Page(place.key, url, place.site, title))
            page.visits.append(visit)
            page.certainty = max(page.certainty, certainty)
            page.description = tidy(visit.description, MAX_DESCRIPTION_LENGTH) or page.description
            if visit.signal == "visit":
                page.url, page.title, page.titled_at = url, title, visit.at or 1
        sifted.pages = list(pages.values())
        sifted.routines -= pages.keys()
        return sifted

    def _judge(self, url: str, raw_title: str, signal: Signal, lingered: bool) -> Verdict:
        place = locate(url)
        if place is None:
            return Verdict("not a web page")
        evidence = list(clues.address_clues(place.address))
        if reason := _privacy(evidence, allowance=MOST_FROM_A_TITLE):
            return Verdict(reason)
        is_post = signal in ("like", "post")
        title = self._title(url, place, tidy(raw_title), as_given=self._chosen or is_post)
        if not title.headline:
            title = Title(self._feed_title(place.key) or "", [])
        if not title.headline or (is_post and not self._chosen and _says_little(title.headline)):
            return Verdict("no text" if is_post else _worst([*evidence, ("no title", -1)]))
        told = clues.title_clues(title, place.address)
        # A post may well speak of passwords or bills, so its words can only count for it.
        evidence += [clue for clue in told if not is_post or clue[0] == READING]

        if reason := _privacy(evidence):
            return Verdict(reason)
        if self._chosen or is_post:
            return Verdict(READING, place, title.headline)

        score = _total(evidence) + lingered + BOOKMARK_WEIGHT * (signal == "bookmark")
        if score < PLAIN_EVIDENCE and self._feed_title(place.key):
            score = PLAIN_EVIDENCE
        # No rule is sure of the pages in between, so they stay, and count for less.
        certainty = max(LEAST_CERTAINTY, min(1, score / PLAIN_EVIDENCE)) ** 2
        if abs(score - ENOUGH_EVIDENCE) <= COMPANY_WEIGHT:
            score += self._company(origin_of(url))
        if score < ENOUGH_EVIDENCE:
            return Verdict(_worst(evidence))
        if signal == "visit" and _is_routine(self._habits.days_visited(url), score):
            return Verdict("routine", place)
        return Verdict(READING, place, title.headline, certainty)

    def _title(self, url: str, place: Place, text: str, as_given: bool) -> Title:
        """A page with no title of its own goes by the words of its address, if there are enough."""
        if text and not text.removeprefix("www.").startswith(("http://", "https://", place.key)):
            if as_given:
                return Title(text, [])
            style = self._style(origin_of(url), place.site)
            if not style.is_site_name(text):
                return style.split(text)
        slug = place.address.slug()
        return Title(" ".join(slug).capitalize() if len(slug) >= 3 else "", [])

    def _learn_style(self, origin: str, site: str) -> HouseStyle:
        return HouseStyle(site, [title for _, title in self._neighbours(origin)])

    def _weigh_company(self, origin: str) -> float:
        """A doubtful page is like the site's other pages: articles, or the parts of a tool."""
        scores = []
        for url, text in self._neighbours(origin):
            if text and (place := locate(url)):
                title = self._style(origin, place.site).split(tidy(text))
                address = place.address
                evidence = [*clues.address_clues(address), *clues.title_clues(title, address)]
                # Every kind of site has these.
                if _worst(evidence) not in ("front page", "search", "login"):
                    scores.append(_total(evidence))
        if len(scores) < 3:
            return 0
        median = sorted(scores)[len(scores) // 2]
        return max(-COMPANY_WEIGHT, min(COMPANY_WEIGHT, 2 * (median - ENOUGH_EVIDENCE)))


def _spelling(visit: Visit) -> str:
    """A key is judged as the address that it resembles."""
    return f"https://{visit.key}" if visit.key else visit.url


def _privacy(evidence: list[Clue], allowance: float = 0) -> str | None:
    """Why the page is private, unless it is plainly an article about something private."""
    private = [clue for clue in evidence if clue[0] in PRIVATE and clue[1] <= STRONG]
    if private and _total(private) + allowance + _total(c for c in evidence if c[0] == READING) < 1:
        return _worst(private)
    return None


def _is_routine(days_visited: int, score: float) -> bool:
    """An article may be opened on a few days. The plainer it is one, the more days it may have."""
    return days_visited >= (7 if score >= 2 * ENOUGH_EVIDENCE else 4)


def _says_little(text: str) -> bool:
    return len("".join(words_of(text)).encode()) < MIN_POST_LENGTH


def _total(evidence: Iterable[Clue]) -> float:
    return sum(weight for _, weight in evidence)


def _worst(evidence: list[Clue]) -> str:
    reason, weight = min(evidence, key=lambda clue: clue[1], default=(READING, 0))
    return reason if weight < 0 else "not an article"
