"""The profile's graph: reads, linked to each other and to their entities and topics."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from pria.language.analysis import Floats
from pria.language.names import full_names
from pria.language.terms import Terms, shares
from pria.language.topics import Topics
from pria.profile.pagerank import pagerank
from pria.profile.reads import Reads
from pria.profile.recipe import Recipe
from pria.profile.space import Space, kernel

# An entity that only one read mentions leaves the graph after this long.
RARE_ENTITY_DAYS = 60


@dataclass(frozen=True)
class Graph:
    """Nodes are numbered reads first, then hubs: the entities, then the topics."""

    recipe: Recipe
    points: Floats
    words: Terms
    entities: Terms
    topics: list[list[str]]
    """Each topic's leading words."""
    _meaning: Floats
    _article_shares: Floats
    _to_hubs: csr_array
    _from_hubs: csr_array
    """These two have a row for each node arrived at."""

    @classmethod
    def of(cls, reads: Reads, topics: Topics | None, space: Space, recipe: Recipe) -> "Graph":
        points = space.by_subject(reads.corpus.embeddings)
        words, entities = Terms.of_words(reads.corpus.words), _lasting_entities(reads)
        leading_words = topics.leading_words if topics else []
        overlaps = topic_overlaps(words, leading_words)

        meaning = kernel(points, points)
        np.fill_diagonal(meaning, 0)
        meaning *= recipe.meaning
        to_hubs = hstack(
            [recipe.entities * shares(entities.counts), recipe.topics * shares(overlaps)]
        )
        from_hubs = shares(hstack([entities.counts, overlaps]).T.tocsr())
        degrees = meaning.sum(axis=1) + recipe.words * words.shared(np.ones(len(reads)))
        article_shares = (1 - to_hubs.sum(axis=1)) / np.maximum(degrees, 1e-3)
        edges = meaning, article_shares, to_hubs.T, from_hubs.T
        return cls(recipe, points, words, entities, leading_words, *edges)

    def step(self, walkers: Floats) -> Floats:
        on_reads, on_hubs = np.split(walkers, [len(self.points)])
        leaving = (on_reads * self._article_shares).astype(np.float32)
        by_words = self.recipe.words * self.words.shared(leaving)
        to_reads = leaving @ self._meaning + by_words + self._from_hubs @ on_hubs
        return np.concatenate([to_reads, self._to_hubs @ on_reads])

    def ranks(self, seeds: Floats, restart: float) -> tuple[Floats, Floats]:
        """The PageRank of the reads and of the hubs, from seeds among the reads."""
        ranks = pagerank(self.step, np.pad(seeds, (0, self._to_hubs.shape[0])), restart)
        return ranks[: len(seeds)], ranks[len(seeds) :]


def topic_overlaps(words: Terms, leading_words: list[list[str]]) -> csr_array:
    """How many of each topic's leading words (column) each text (row) holds."""
    return words.counts.sign() @ words.selection(leading_words).T


def _lasting_entities(reads: Reads) -> Terms:
    mentions = Counter(name for names in reads.corpus.entities for name in names)
    full = full_names(mentions)
    totals: Counter[str] = Counter()
    for name, count in mentions.items():
        totals[full[name]] += count
    lasting = []
    for names, staleness in zip(reads.corpus.entities, reads.staleness, strict=True):
        merged: dict[str, int] = defaultdict(int)
        for name, count in names.items():
            if totals[full[name]] > 1 or staleness <= RARE_ENTITY_DAYS:
                merged[full[name]] += count
        lasting.append(merged)
    return Terms.of_mentions(lasting)
