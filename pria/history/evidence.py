"""All that one page's address and title say, gathered and weighed."""

from collections.abc import Callable, Iterable
from functools import cached_property

from pria.history import clues, discretion
from pria.history.address import Address
from pria.history.address_clues import (
    address_clues,
    is_in_a_section,
    looks_published,
    spells_a_headline,
)
from pria.history.clues import MOST_FROM_A_TITLE, READING, STRONG, Clue
from pria.history.shapes import shape_of
from pria.history.titles import Title
from pria.history.vocabulary import PRIVATE, WORDS, words_of
from pria.model.history import Meaning, Subject
from pria.sites import domain_of

MEANING_WEIGHT = 8
MOST_AGAINST = 3.5
# To be unlike any errand proves less than to be like one.
MOST_FROM_MEANING = 2
TELLING = -2.5
PLACE_WEIGHT = 10
TELLING_PLACE = -1.25
# A name that the encoder does not know scores within this of zero.
PLACE_NOISE = 0.08
# A title that is no more like reading than this is taken for an errand.
NEUTRAL_MEANING = 0.13
FULL_HEADLINE_WORDS = 4
FOLDER_WORDS = 3
SURE_SHAPE = 4

MeaningOf = Callable[[str, Subject], Meaning]


class Evidence:
    """Each part is worked out when first asked for, as the address alone often settles it."""

    def __init__(
        self, address: Address, text: str, split: Callable[[], Title], meaning_of: MeaningOf
    ) -> None:
        self._address, self._text, self._split, self._meaning_of = address, text, split, meaning_of
        self.shape = shape_of(address, text)
        self.from_address = list(address_clues(address, self.shape))

    @cached_property
    def title(self) -> Title:
        return self._split()

    @cached_property
    def from_title(self) -> list[Clue]:
        if self.shape:
            # A video or a manual may be about anything, logins and invoices too.
            if self.shape.weight >= SURE_SHAPE:
                return []
            told = clues.title_clues(self.title, self._address)
            return [clue for clue in told if clue[1] <= STRONG and clue[0] in (*PRIVATE, "error")]
        return [*clues.title_clues(self.title, self._address), *self._slogan_clues()]

    @cached_property
    def by_meaning(self) -> list[Clue]:
        """What the encoder makes of the title, and of the place where the page stands."""
        if self.shape:
            return [self._title_clue(self.shape.doubt)] if self.shape.doubt else []
        # News may be about fares or jobs, so meaning counts for less where it is plainly news.
        doubt = 0.5 if self._is_news or is_in_a_section(self._address) else 1
        title, place = self._title_clue(doubt), self._place_clue(doubt)
        # A hotel's, a college's or a shop's pages are errands, however well they are worded.
        is_suspect = place[1] <= TELLING_PLACE or any(w <= TELLING / doubt for _, w in self.by_rule)
        return [clue for clue in (title, place) if not is_suspect or clue[1] < 0]

    @property
    def by_rule(self) -> list[Clue]:
        return [*self.from_address, *self.from_title]

    @property
    def looks_published(self) -> bool:
        return looks_published(self._address) if self.shape is None else self.shape.doubt < 0.5

    def private_by_address(self) -> str | None:
        """Why it is private, whatever its title."""
        return _privacy(self.from_address, allowance=0 if self.shape else MOST_FROM_A_TITLE)

    def private_by_rule(self, is_post: bool) -> str | None:
        # A post may well speak of passwords or bills, so its words can only count for it.
        told = [clue for clue in self.from_title if not is_post or clue[0] == READING]
        return _privacy([*self.from_address, *told])

    def is_worded_as_notice(self) -> bool:
        return discretion.is_worded_as_notice(self.title.headline, self._is_a_record)

    def means_a_notice(self, signed_in: bool) -> bool:
        headline = self.title.headline
        if self.looks_published and not discretion.speaks_to_reader(headline):
            return False
        if self._is_a_record and discretion.is_confidence(headline, self._meaning):
            return True
        is_named = self.shape is not None or len(self._address.slug()) > 1
        published = self.looks_published and is_named and not signed_in
        return discretion.means_a_notice(headline, self._meaning, published)

    @property
    def _is_numbered(self) -> bool:
        return any(map(str.isdigit, self._address.path + self._address.query))

    @property
    def _is_news(self) -> bool:
        return self.looks_published or spells_a_headline(self._address)

    @property
    def _is_a_record(self) -> bool:
        return self._is_numbered and not self._is_news

    @cached_property
    def _meaning(self) -> Meaning:
        headline, names = self.title
        is_full = len(headline.split()) >= FULL_HEADLINE_WORDS
        return self._meaning_of(headline if is_full else " - ".join([headline, *names]), "title")

    def _title_clue(self, doubt: float) -> Clue:
        weight = MEANING_WEIGHT * (self._meaning.reading - NEUTRAL_MEANING)
        weight = doubt * max(-MOST_AGAINST, min(MOST_FROM_MEANING, weight))
        return READING if weight > 0 else self._meaning.errand, weight

    def _place_clue(self, doubt: float) -> Clue:
        site, _, segments, _ = self._address
        folders = [words for part in segments if len(words := words_of(part)) <= FOLDER_WORDS]
        if folders and set(folders[-1]) <= set(words_of(self.title.headline)):
            folders.pop()  # That is the page's subject, and not its place.
        words = [word for words in folders for word in words if word.isalpha() and len(word) > 2]
        name = " ".join(self.title.names) or domain_of(site).partition(".")[0]
        if not words and len(name.split()) == 1:
            doubt /= 2  # The encoder reads anything into one invented word.
        meaning = self._meaning_of(" ".join([name, *words]), "place")
        weight = min(MOST_AGAINST, PLACE_WEIGHT * max(0, abs(meaning.reading) - PLACE_NOISE))
        return (READING, weight / 3) if meaning.reading > 0 else (meaning.errand, -doubt * weight)

    def _slogan_clues(self) -> list[Clue]:
        """A firm's page has a menu's word for an address, and a sales pitch for a title."""
        (headline, names), slug = self.title, self._address.slug()
        is_paper = not WORDS["publications"].isdisjoint(words_of(" ".join(names)))
        if is_paper or len(slug) > FOLDER_WORDS or self._is_numbered or self.looks_published:
            return []
        words = words_of(headline.replace("US", ""))
        brand = domain_of(self._address.site).partition(".")[0]
        boasts = brand in words or any(map(self._text.startswith, names))
        urges = not WORDS["selling"].isdisjoint(words) or not WORDS["urging"].isdisjoint(words[:1])
        if boasts or urges:
            return [("company", -2)]
        is_pitch = names and len(words) >= len(slug) + 4 and WORDS["genres"].isdisjoint(words)
        return [("company", -1.5)] if is_pitch else []


def total(evidence: Iterable[Clue]) -> float:
    return sum(weight for _, weight in evidence)


def worst(evidence: Iterable[Clue]) -> str:
    reason, weight = min(evidence, key=lambda clue: clue[1], default=(READING, 0))
    return reason if weight < 0 else "not an article"


def _privacy(evidence: list[Clue], allowance: float = 0) -> str | None:
    """Why the page is private, unless it is plainly an article about something private."""
    private = [clue for clue in evidence if clue[0] in PRIVATE and clue[1] <= STRONG]
    if private and total(private) + allowance + total(c for c in evidence if c[0] == READING) < 1:
        return worst(private)
    return None
