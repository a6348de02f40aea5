"""Puts each new article into a story. Stories are never merged, so their ids last."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from pria.clock import DAY
from pria.news.headlines import conflict, fingerprint, overlap, wording
from pria.store.articles import Article

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

NEAR = 0.6
ALIKE = 0.85
MAX_GAP = 2 * DAY

_NEIGHBOURS = 8
_BLOCK = 256


def group(articles: Sequence[Article], embeddings: "NDArray[np.float32]") -> dict[int, int]:
    """The story of each article that has none yet. `articles` is oldest first."""
    stories = _Stories([article for article in articles if article.story_id])
    new = [row for row, article in enumerate(articles) if not article.story_id]
    for row, neighbours in _neighbours(embeddings, new):
        article = articles[row]
        near = [(articles[other], cosine) for other, cosine in neighbours]
        stories.add(article, stories.naming(article) or stories.like(article, near) or article.id)
    return {articles[row].id: stories.story_of[articles[row].id] for row in new}


class _Stories:
    def __init__(self, grouped: list[Article]) -> None:
        self.story_of: dict[int, int] = {}
        self._members: dict[int, list[Article]] = defaultdict(list)
        self._by_name: dict[str, int] = {}
        self._wording = cache(wording)
        for article in grouped:
            self.add(article, article.story_id or article.id)

    def add(self, article: Article, story_id: int) -> None:
        self.story_of[article.id] = story_id
        self._members[story_id].append(article)
        for name in _names(article):
            self._by_name.setdefault(name, story_id)

    def naming(self, article: Article) -> int | None:
        return next((self._by_name[n] for n in _names(article) if n in self._by_name), None)

    def like(self, article: Article, near: list[tuple[Article, float]]) -> int | None:
        for other, cosine in near:
            story_id = self.story_of.get(other.id)
            if story_id and abs(article.published - other.published) <= MAX_GAP:
                one, two = self._wording(article.title), self._wording(other.title)
                if cosine + overlap(one, two) / 2 >= ALIKE and not conflict(one, two):
                    if not any(m.feed_id == article.feed_id for m in self._members[story_id]):
                        return story_id
        return None


def _names(article: Article) -> list[str]:
    names = [article.key]
    if article.related:
        names.append(fingerprint(article.title))
        for title, *_, key in article.cluster():
            names += [key, fingerprint(title)]
    return names


def _neighbours(
    embeddings: "NDArray[np.float32]", rows: list[int]
) -> Iterator[tuple[int, list[tuple[int, float]]]]:
    """For each row, the few nearest others with their cosines, nearest first."""
    for start in range(0, len(rows), _BLOCK):
        block = rows[start : start + _BLOCK]
        for row, cosines in zip(block, embeddings[block] @ embeddings.T, strict=True):
            near = (cosines >= NEAR).nonzero()[0]
            nearest = near[(-cosines[near]).argsort(kind="stable")[:_NEIGHBOURS]]
            yield row, [(int(other), float(cosines[other])) for other in nearest if other != row]
