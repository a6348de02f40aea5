"""Links that need no judgement: one address in two feeds, and the clusters that Google lists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b

from pria.model.articles import Article
from pria.model.stories import Citation
from pria.news.headlines import fingerprint, words_of
from pria.news.stories.likeness import TELLING


def citations_of(article: Article) -> list[Citation]:
    """Its address and headline, and those of the articles that Google lists with it."""
    cluster = article.cluster()
    titles = [article.title, *(title for title, *_ in cluster)]
    addresses = [article.key, *(key for *_, key in cluster)]
    headlines = [fingerprint(title) for title in titles if len(words_of(title)) >= TELLING]
    return [
        Citation(_number(name), article.id, bool(cluster), name in addresses)
        for name in dict.fromkeys(addresses + headlines)
    ]


def join(
    new: Sequence[Citation], earlier: Iterable[Citation], group_of: Mapping[int, int]
) -> dict[int, int]:
    """The lowest group that each must join. `group_of` has that of every article, by its id."""
    groups = _Groups()
    by_name, by_article = defaultdict(list), defaultdict(list)
    for each in earlier:
        by_name[each.name].append(each)
        groups.note(group_of[each.article_id], each.in_cluster)
    # Clusters first: they are the best evidence, and gather what follows.
    for each in sorted(new, key=lambda each: not each.in_cluster):
        by_article[each.article_id].append(each)
    for article_id, own in by_article.items():
        groups.note(group_of[article_id], in_cluster=False)
        # A headline alone may head many things, unless Google vouches for it.
        cited = [
            group_of[other.article_id]
            for each in own
            for other in by_name[each.name][-8:]
            if each.is_address or each.in_cluster or other.in_cluster
        ]
        groups.join([group_of[article_id], *cited], own[0].in_cluster)
        for each in own:
            by_name[each.name].append(each)
    return groups.lowest()


class _Groups:
    def __init__(self) -> None:
        self._parent: dict[int, int] = {}
        self._clustered: set[int] = set()

    def note(self, group: int, in_cluster: bool) -> None:
        self._parent.setdefault(group, group)
        if in_cluster:
            self._clustered.add(self._root(group))

    def join(self, groups: list[int], in_cluster: bool) -> None:
        """Two clusters that share a headline stay two, or a day's news would chain into one."""
        roots = list(dict.fromkeys(map(self._root, groups)))
        clustered = [root for root in roots if root in self._clustered]
        joining = set(roots) - set(clustered[1:])
        self._parent.update(dict.fromkeys(joining, min(joining)))
        self.note(min(joining), in_cluster or bool(clustered))

    def lowest(self) -> dict[int, int]:
        return {group: self._root(group) for group in self._parent}

    def _root(self, group: int) -> int:
        while self._parent[group] != group:
            group = self._parent[group]
        return group


def _number(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(errors="ignore"), digest_size=7).digest())
