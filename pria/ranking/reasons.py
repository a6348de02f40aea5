"""What a walk leaves behind: each story's score, and the nodes that carried it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pria.language.analysis import Floats
from pria.language.names import is_filler
from pria.profile.graph import Graph
from pria.profile.reads import Reads
from pria.profile.space import RELATED, take_largest
from pria.ranking.candidates import Candidates

MAX_READS = 3
MAX_ENTITIES = 3

# A read that sends far fewer walkers than the best one is no reason.
_OF_THE_BEST = 0.3


@dataclass(frozen=True)
class Reason:
    """A share is the fraction of the story's score carried."""

    reads: list[tuple[int, float]]
    """Indices into the reads and their shares, the most alike first. Empty if none is alike."""
    entities: list[tuple[str, float]]
    topic_words: list[str]
    """The leading words of the strongest topic that both the story and those reads use."""


@dataclass(frozen=True)
class Walk:
    """The walkers that reach each story (row), by the node that they came from (column)."""

    from_reads: Floats
    from_hubs: csr_array
    graph: Graph
    reads: Reads
    pool: Candidates

    @cached_property
    def scores(self) -> Floats:
        """Each story's PageRank as a multiple of the average story's. Always above zero."""
        scores: Floats = self._arrivals * len(self.pool) / self._arrivals.sum()
        return scores

    def reasons(self) -> list[Reason]:
        if not self.from_reads.size:
            return [Reason([], [], []) for _ in range(len(self.pool))]
        reads = self._best_reads()
        # A name or word met only in unrelated reads is a coincidence to the reader, not a reason.
        entities = self._best_entities(reads.sign() @ self.graph.entities.counts)
        topics = self._best_topics(reads.sign() @ self.graph.words.counts)
        found = zip(self._with_shares(reads), entities, topics, strict=True)
        return [Reason(*parts) for parts in found]

    @cached_property
    def _arrivals(self) -> Floats:
        arrivals: Floats = self.from_reads.sum(axis=1) + self.from_hubs.sum(axis=1)
        return arrivals.astype(np.float64) + 1e-20

    def _with_shares(self, likeness: csr_array) -> list[list[tuple[int, float]]]:
        return [
            [(read, self.from_reads.item(story, read) / total) for read, _ in reads]
            for story, (reads, total) in enumerate(
                zip(_strongest_first(likeness), self._arrivals.tolist(), strict=True)
            )
        ]

    def _best_reads(self) -> csr_array:
        """For the few reads that sent a story the most walkers, how much they resemble it."""
        best, flows = take_largest(self.from_reads.copy(), MAX_READS)
        story_points = self.pool.space.centred(self.pool.corpus.embeddings)
        read_points = self.pool.space.centred(self.reads.corpus.embeddings)
        likeness = np.einsum("sd,srd->sr", story_points, read_points[best])
        # Some read is always the nearest, even when none is near.
        stories, places = np.nonzero((likeness > RELATED) & (flows > _OF_THE_BEST * flows[:, :1]))
        cells = stories, best[stories, places]
        return csr_array((likeness[stories, places], cells), shape=self.from_reads.shape)

    def _best_entities(self, in_best_reads: csr_array) -> list[list[tuple[str, float]]]:
        names = self.graph.entities.names
        shares = self.from_hubs[:, : len(names)] * in_best_reads.sign() / self._arrivals[:, None]
        return [
            [(names[entity], share) for entity, share in entities[:MAX_ENTITIES]]
            for entities in _strongest_first(shares)
        ]

    def _best_topics(self, in_best_reads: csr_array) -> list[list[str]]:
        words = self.graph.words
        topics = [[word for word in topic if not is_filler(word)] for topic in self.graph.topics]
        if not topics:
            return [[] for _ in range(len(self.pool))]
        best = self.from_hubs[:, -len(topics) :].toarray().argmax(axis=1).tolist()
        starts, found = in_best_reads.indptr, []
        for story, topic in enumerate(best):
            used = [word for word in topics[topic] if word in self.pool.corpus.words[story]]
            echoed = in_best_reads.indices[starts[story] : starts[story + 1]].tolist()
            found.append([word for word in used if words.column.get(word) in echoed])
        return found


def _strongest_first(shares: csr_array) -> list[list[tuple[int, float]]]:
    """Each row's columns that are above zero, with their values."""
    cells = shares.tocoo()
    order = np.argsort(-cells.data, kind="stable")[: np.count_nonzero(cells.data)]
    rows: list[list[tuple[int, float]]] = [[] for _ in range(shares.shape[0])]
    columns = (part[order].tolist() for part in (cells.row, cells.col, cells.data))
    for row, column, share in zip(*columns, strict=True):
        rows[row].append((column, share))
    return rows
