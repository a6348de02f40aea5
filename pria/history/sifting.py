"""Tell reading from chores, before anything is stored."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from pria.history.address import Place, locate
from pria.history.clues import READING, Clue
from pria.history.evidence import MOST_AGAINST, MOST_FROM_MEANING, Evidence, MeaningOf, total, worst
from pria.history.habits import ENOUGH_DAYS, Habits, origin_of
from pria.history.surroundings import Setting, Surroundings
from pria.history.titles import HouseStyle, Title, tidy
from pria.history.vocabulary import words_of
from pria.model.history import Meaning, Page, Signal, Visit
from pria.urls import parent_sites

ENOUGH_EVIDENCE = 2
PLAIN_EVIDENCE = 5
BOOKMARK_WEIGHT = 3
COMPANY_WEIGHT = 2.5
REMEMBERED = 8192
MIN_POST_LENGTH = 16
MAX_DESCRIPTION_LENGTH = 1000

# Every kind of site has these, so they say nothing of it, and nobody wants them learnt.
_FURNITURE = ("front page", "search", "login", "error", "file")


@dataclass
class Sifted:
    found: int = 0
    pages: list[Page] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    routines: set[str] = field(default_factory=set)
    """Keys of pages that would be reading, were they not opened day after day."""
    chores: set[str] = field(default_factory=set)
    """Keys of all pages that were weighed and found wanting, routines included."""


class Verdict(NamedTuple):
    reason: str
    place: Place | None = None
    title: str = ""
    certainty: float = 1


class Sieve:
    """Judges the visits of one source.

    What the user has `chosen` or saved whole, what a feed lists (`feed_title` knows its key) and
    the pages of a `welcome` site are reading unless they are private. Chosen pages need no model.
    """

    def __init__(
        self,
        habits: Habits,
        chosen: bool = False,
        feed_title: Callable[[str], str | None] = lambda key: None,
        meaning_of: MeaningOf = lambda text, subject: Meaning(),
        welcome: Iterable[str] = (),
    ) -> None:
        self._habits, self._chosen, self._feed_title = habits, chosen, feed_title
        self._meaning_of, self._welcome = meaning_of, set(welcome)
        remembered = lru_cache(maxsize=REMEMBERED)
        self._neighbours = remembered(habits.neighbours)
        self._style = remembered(self._learn_style)
        self._company = remembered(self._weigh_company)
        self._verdict = remembered(self._judge)

    def sift(self, visits: Iterable[Visit]) -> Sifted:
        visits = sorted(visits, key=lambda visit: visit.at or 0)
        surroundings = Surroundings(visits)
        sifted, pages = Sifted(len(visits)), dict[str, Page]()
        for visit in visits:
            is_chosen = self._chosen or bool(visit.text)
            reason, place, title, certainty = self._verdict(
                _spelling(visit), tidy(visit.title), visit.signal, surroundings.of(visit), is_chosen
            )
            if place is None or reason != READING:
                sifted.skipped[reason] += 1
                if place and visit.signal == "visit":
                    sifted.chores.add(place.key)
                    if reason == "routine":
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
        sifted.chores -= pages.keys()
        return sifted

    def _judge(
        self, url: str, text: str, signal: Signal, setting: Setting, chosen: bool
    ) -> Verdict:
        place = locate(url)
        if place is None:
            return Verdict("not a web page")
        is_post = signal in ("like", "post")
        evidence = self._evidence(url, place, text, as_given=chosen or is_post)
        if reason := evidence.private_by_address():
            return Verdict(reason)
        headline = evidence.title.headline
        if not chosen and (_says_little(headline) if is_post else not headline):
            return Verdict(
                "no text" if is_post else worst([*evidence.from_address, ("no title", -1)])
            )
        if reason := evidence.private_by_rule(is_post):
            return Verdict(reason)
        is_public = is_post or bool(self._feed_title(place.key))
        if not is_public and evidence.is_worded_as_notice():
            return Verdict("personal")
        if chosen or is_post:
            return Verdict(READING, place, headline or tidy(place.key))

        is_welcome = not self._welcome.isdisjoint(parent_sites(place.site))
        score, reason = self._score(url, evidence, signal, setting)
        if is_public or (is_welcome and worst(evidence.by_rule) not in _FURNITURE):
            score = max(score, PLAIN_EVIDENCE)
        if score < ENOUGH_EVIDENCE:
            return Verdict(reason, place)
        if not is_public and evidence.means_a_notice(setting.signed_in):
            return Verdict("personal", place)
        if signal == "visit" and not is_welcome and self._is_routine(url, evidence, score):
            return Verdict("routine", place)
        # No rule is sure of the pages in between, so they stay, and count for less.
        certainty = min(1, score / PLAIN_EVIDENCE) ** 2
        return Verdict(READING, place, _name_of(evidence, place), certainty)

    def _score(
        self, url: str, evidence: Evidence, signal: Signal, setting: Setting
    ) -> tuple[float, str]:
        """The weight of the evidence, and the most telling clue against."""
        found = [*evidence.by_rule, *_setting_clues(evidence, setting)]
        if signal == "bookmark":
            found.append((READING, BOOKMARK_WEIGHT))
        # The encoder is slow, so it is asked only where it might well change the verdict.
        is_plain = evidence.looks_published and total(found) >= ENOUGH_EVIDENCE + MOST_AGAINST
        if not is_plain and total(found) + MOST_FROM_MEANING >= ENOUGH_EVIDENCE - 1:
            found += evidence.by_meaning
        # On a site of many kinds, a page's own shape says more than its neighbours do.
        if not evidence.shape and abs(total(found) - ENOUGH_EVIDENCE) <= COMPANY_WEIGHT:
            found.append(self._company(origin_of(url)))
        return total(found), worst(found)

    def _evidence(self, url: str, place: Place, text: str, as_given: bool = False) -> Evidence:
        return Evidence(
            place.address, text, lambda: self._title(url, place, text, as_given), self._meaning_of
        )

    def _title(self, url: str, place: Place, text: str, as_given: bool) -> Title:
        """A page with no title of its own goes by its feed's, or by the words of its address."""
        if text and not text.removeprefix("www.").startswith(("http://", "https://", place.key)):
            if as_given:
                return Title(text, [])
            style = self._style(origin_of(url), place.site)
            if not style.is_site_name(text):
                return style.split(text)
        slug = place.address.slug()
        spelt = " ".join(slug).capitalize() if len(slug) >= 3 else ""
        return Title(self._feed_title(place.key) or spelt, [])

    def _learn_style(self, origin: str, site: str) -> HouseStyle:
        return HouseStyle(site, [title for _, title in self._neighbours(origin)])

    def _weigh_company(self, origin: str) -> Clue:
        """A doubtful page is like the site's other pages: articles, or the parts of a tool."""
        scores, reasons = list[float](), Counter[str]()
        for url, text in self._neighbours(origin):
            if text and (place := locate(url)):
                evidence = self._evidence(url, place, tidy(text))
                if evidence.shape and evidence.shape.weight >= PLAIN_EVIDENCE:
                    # Beside videos or questions, the other pages only lead to them.
                    scores.append(0)
                    reasons["front page"] += 1
                elif evidence.title.headline and worst(evidence.by_rule) not in _FURNITURE:
                    found = [*evidence.by_rule, *evidence.by_meaning]
                    scores.append(total(found))
                    reasons[worst(found)] += 1
        if len(scores) < 3:
            return READING, 0
        weight = max(-COMPANY_WEIGHT, min(COMPANY_WEIGHT, 1.5 * (median(scores) - ENOUGH_EVIDENCE)))
        return READING if weight > 0 else reasons.most_common(1)[0][0], weight

    def _is_routine(self, url: str, evidence: Evidence, score: float) -> bool:
        """An article may be opened on a few days, and a manual on many."""
        most = ENOUGH_DAYS if _is_looked_up(evidence) else 7 if score >= 2 * ENOUGH_EVIDENCE else 4
        return self._habits.days_visited(url) >= most


def _setting_clues(evidence: Evidence, setting: Setting) -> Iterable[Clue]:
    if setting.lingered:
        yield READING, 0.5
    if setting.at_work:
        yield "work", -PLAIN_EVIDENCE
    if setting.signed_in and not evidence.looks_published:
        yield "tool", -2


def _is_looked_up(evidence: Evidence) -> bool:
    return evidence.shape is not None and evidence.shape.kind == "looked up"


def _name_of(evidence: Evidence, place: Place) -> str:
    """A manual's "Introduction" says nothing without the manual's name."""
    headline, names = evidence.title
    is_vague = len(words_of(headline)) < 3 and "/" not in headline
    if _is_looked_up(evidence) and names and is_vague and "pedia" not in place.site:
        return f"{headline} - {names[-1]}"
    return headline


def _spelling(visit: Visit) -> str:
    """A key is judged as the address that it resembles."""
    return f"https://{visit.key}" if visit.key else visit.url


def _says_little(text: str) -> bool:
    return len("".join(words_of(text)).encode()) < MIN_POST_LENGTH
