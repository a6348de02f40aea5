"""Rank the news by Personalized PageRank from what was read.

Stories join the profile's graph as nodes that edges lead to but never from. So the walk needs
iterating over the profile alone, and one more step from there gives any story's PageRank. How
many edges leave each node is judged from a sample of the pool, so a score costs the same in a
pool of any size.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from pria.language.analysis import Flags, Floats
from pria.language.topics import Topics
from pria.profile.graph import Graph, topic_overlaps
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED, Recipe
from pria.profile.space import BLOCK, kernel
from pria.ranking.candidates import Candidates

# A hub deals its walkers out as if this share of the news were linked to it as well. Otherwise
# a name that one story happens to mention would hand that story everything.
HUB_DAMPING = 0.005


@dataclass(frozen=True)
class Walk:
    """The walk through one profile, ready for its last step."""

    reads: Reads
    graph: Graph
    sample: Candidates

    @classmethod
    def of(
        cls, reads: Reads, topics: Topics | None, sample: Candidates, recipe: Recipe = SHIPPED
    ) -> "Walk":
        """Neither the reads nor the sample may be empty."""
        return cls(reads, Graph.of(reads, topics, sample.space, recipe), sample)

    def scores(self, stories: Candidates) -> Floats:
        """Each story's PageRank as a multiple of the average story's. Always above zero."""
        from_reads, from_hubs = self._per_edge
        by_meaning = np.concatenate([edges @ from_reads for edges in self._meaning(stories)])
        by_words = stories.word_vectors @ (from_reads @ self._words_towards(stories))
        scores: Floats = by_meaning + by_words + self._hub_edges(stories) @ from_hubs + 1e-20
        return scores.astype(np.float64)

    def part_from(self, some_reads: Flags, stories: Candidates) -> Floats:
        """How much of what reaches each story by its meaning comes from those reads."""
        from_reads = self._per_edge[0]
        senders = np.c_[from_reads * some_reads, from_reads]
        some, all_ = np.concatenate([edges @ senders for edges in self._meaning(stories)]).T
        parts: Floats = some / np.maximum(all_, 1e-20)
        return parts

    @cached_property
    def read_points(self) -> Floats:
        return self.sample.space.centred(self.reads.corpus.embeddings)

    def _hub_edges(self, stories: Candidates) -> csr_array:
        """A row for each story, and a column for each entity and then each topic."""
        topics = topic_overlaps(stories.words, self.graph.topics)
        return hstack([stories.mentions_of(self.graph.entities), topics], format="csr")

    @cached_property
    def _per_edge(self) -> tuple[Floats, Floats]:
        """The walkers that each read and each hub sends along an edge of weight 1."""
        recipe, sample = self.graph.recipe, self.sample
        # Seen from the profile, a step out to the news is one more way to restart.
        leaving = recipe.restart + (1 - recipe.restart) * recipe.onward
        on_reads, on_hubs = self.graph.ranks(self.reads.seeds(recipe), leaving)

        degrees = self._words_towards(sample) @ sample.word_vectors.sum(axis=0)
        for edges in self._meaning(sample):
            degrees += edges.sum(axis=0)
        from_reads = on_reads / np.maximum(degrees, 1e-9)
        hub_degrees = self._hub_edges(sample).sum(axis=0)
        from_hubs = on_hubs / (hub_degrees + HUB_DAMPING * len(sample))
        average = (from_reads @ degrees + from_hubs @ hub_degrees) / len(sample) + 1e-20
        return (from_reads / average).astype(np.float32), from_hubs / average

    def _meaning(self, stories: Candidates) -> Iterator[Floats]:
        """The embedding edges between the stories (rows) and the reads, a block at a time."""
        # A crowded subject is close to many reads by chance, so its stories' edges are thinned.
        weights = (self.graph.recipe.meaning * stories.sparseness)[:, None]
        for start in range(0, len(stories), BLOCK):
            edges = kernel(stories.points[start : start + BLOCK], self.graph.points)
            edges *= weights[start : start + BLOCK]
            yield edges

    def _words_towards(self, stories: Candidates) -> csr_array:
        return self._words @ self.graph.words.columns_of(stories.words)

    @cached_property
    def _words(self) -> csr_array:
        return self.graph.recipe.words * self.graph.words.vectors_weighed_by(self.sample.words)
