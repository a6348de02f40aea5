"""Puts each new article into a story, by address, by Google's clusters, or by likeness."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pria.model.articles import Article
from pria.news.headlines import fingerprint
from pria.news.likeness import NEAR, Likeness

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_RIVALS = 8
_BLOCK = 256


def group(articles: Sequence[Article], embeddings: "NDArray[np.float32]") -> dict[int, int]:
    """The story of each article whose story is new or has changed, by id and in order.

    A story takes the id of its first article. When Google shows two stories to be one, the older
    id stays.
    """
    stories = _Stories(articles, embeddings)
    new = [row for row, article in enumerate(articles) if not article.story_id]
    # Clusters first: they are the best evidence, and gather what follows.
    new.sort(key=lambda row: not articles[row].related)
    for row, neighbours in _neighbours(embeddings, new):
        stories.place(row, neighbours)
    return {
        article.id: stories.story_of[row]
        for row, article in enumerate(articles)
        if stories.story_of[row] != article.story_id
    }


class _Stories:
    """Articles are known here by their row."""

    def __init__(self, articles: Sequence[Article], embeddings: "NDArray[np.float32]") -> None:
        self.story_of: dict[int, int] = {}
        self._articles, self._embeddings = articles, embeddings
        self._likeness = Likeness(articles)
        self._members: dict[int, list[int]] = defaultdict(list)
        self._by_key: dict[str, int] = {}
        self._by_title: dict[str, list[int]] = defaultdict(list)
        self._by_cluster_title: dict[str, int] = {}
        for row, article in enumerate(articles):
            if article.story_id:
                self._join(row, article.story_id)

    def place(self, row: int, neighbours: list[int]) -> None:
        article = self._articles[row]
        named = sorted({self.story_of[other] for other in self._named_with(article)})
        clustered = [story for story in named if self._has_cluster(story)]
        story_id = next(iter(clustered or named), None) or self._like(row, neighbours) or article.id
        # Two clusters that share a headline stay two, or a day's news would chain into one.
        merging = {story_id, *(set(named) - set(clustered))}
        story_id = min(merging)
        for absorbed in merging - {story_id}:
            for member in self._members.pop(absorbed):
                self.story_of[member] = story_id
                self._members[story_id].append(member)
        self._join(row, story_id)

    def _has_cluster(self, story_id: int) -> bool:
        return any(self._articles[member].related for member in self._members[story_id])

    def _join(self, row: int, story_id: int) -> None:
        article = self._articles[row]
        self.story_of[row] = story_id
        self._members[story_id].append(row)
        self._by_title[fingerprint(article.title)].append(row)
        self._by_key.setdefault(article.key, row)
        for title, *_, key in article.cluster():
            self._by_key.setdefault(key, row)
            self._by_cluster_title.setdefault(fingerprint(title), row)

    def _named_with(self, article: Article) -> Iterator[int]:
        """Articles at the same address, or in one of Google's clusters with this one."""
        cluster = article.cluster()
        for key in [article.key, *(headline[-1] for headline in cluster)]:
            if key in self._by_key:
                yield self._by_key[key]
        for title in [article.title, *(headline[0] for headline in cluster)]:
            name = fingerprint(title)
            found = self._by_title.get(name, [])[-1:] if cluster else []
            if name in self._by_cluster_title:
                found.append(self._by_cluster_title[name])
            if found and self._likeness.is_telling(title):
                yield from found

    def _like(self, row: int, neighbours: list[int]) -> int | None:
        article = self._articles[row]
        namesakes = sorted(
            self._by_title.get(fingerprint(article.title), [])[-_RIVALS:],
            key=lambda other: abs(self._articles[other].published - article.published),
        )
        for other in [*namesakes, *neighbours]:
            story_id = self.story_of.get(other)
            if story_id and not self._is_second_post(article, story_id):
                cosine = float(self._embeddings[row] @ self._embeddings[other])
                if self._likeness.same_story(article, self._articles[other], cosine):
                    return story_id
        return None

    def _is_second_post(self, article: Article, story_id: int) -> bool:
        """Two posts of one source in one feed are two stories, however alike."""
        members = (self._articles[member] for member in self._members[story_id])
        voice = article.feed_id, article.source, article.site
        return any((each.feed_id, each.source, each.site) == voice for each in members)


def _neighbours(
    embeddings: "NDArray[np.float32]", rows: list[int]
) -> Iterator[tuple[int, list[int]]]:
    """For each row, the few nearest rows, nearest first."""
    for start in range(0, len(rows), _BLOCK):
        block = rows[start : start + _BLOCK]
        for row, cosines in zip(block, embeddings[block] @ embeddings.T, strict=True):
            near = (cosines >= NEAR).nonzero()[0]
            yield row, near[(-cosines[near]).argsort(kind="stable")[:_RIVALS]].tolist()
