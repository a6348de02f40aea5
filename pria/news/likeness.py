"""Whether two articles that Google has not linked tell the same story.

A wrong yes hides an article and a wrong no only repeats one, so doubt means no.
"""

from collections.abc import Sequence
from functools import cache, cached_property

from pria.clock import DAY
from pria.model.articles import Article
from pria.news.headlines import common_words, difference, fingerprint, overlap, wording

MAX_GAP = 2 * DAY
# Cosines: below the first nothing is compared; from the second, swapped words are synonyms.
NEAR = 0.55
SYNONYMOUS = 0.9
# The cosine plus half the share of words in common.
ALIKE = 0.9
# The encoder reads English. In other scripts, only the share of words in common counts.
ALIKE_IN_WORDS = 0.5
# Counts of words, without fillers. Anyone might write "Open thread".
TELLING = 3
UNMISTAKABLE = 5


class Likeness:
    def __init__(self, articles: Sequence[Article]) -> None:
        self._articles = articles
        self._wording = cache(wording)

    def is_telling(self, title: str) -> bool:
        return len(self._wording(title).vocabulary) >= TELLING

    def same_story(self, one: Article, other: Article, cosine: float) -> bool:
        is_recent = abs(one.published - other.published) <= MAX_GAP
        if fingerprint(one.title) == fingerprint(other.title):
            return self._same_headline(one, other, cosine, is_recent)
        return is_recent and self._like_headlines(one.title, other.title, cosine)

    def _same_headline(self, one: Article, other: Article, cosine: float, is_recent: bool) -> bool:
        if not self.is_telling(one.title):
            is_googles_copy = one.site == other.site and not (one.url and other.url)
            return is_recent and (is_googles_copy or "" != one.summary == other.summary)
        if one.summary and other.summary and cosine < NEAR:
            return False
        return is_recent or len(self._wording(one.title).vocabulary) >= UNMISTAKABLE

    def _like_headlines(self, title: str, other_title: str, cosine: float) -> bool:
        one, other = self._wording(title), self._wording(other_title)
        shared = overlap(one, other)
        if one.is_latin and other.is_latin:
            alike = cosine + shared / 2 >= ALIKE
        else:
            alike = shared >= ALIKE_IN_WORDS
        if not (alike and self.is_telling(title) and self.is_telling(other_title)):
            return False
        swaps_facts, swaps_only = difference(one, other, self._common_words)
        return not swaps_facts and (not swaps_only or cosine >= SYNONYMOUS)

    @cached_property
    def _common_words(self) -> set[str]:
        return common_words(article.title for article in self._articles)
