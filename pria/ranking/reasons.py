"""What a walk leaves behind: each story's score, and the nodes that carried it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pria.language.analysis import Floats
from pria.profile.graph import Graph
from pria.profile.reads import Reads
from pria.profile.space import RELATED
from pria.ranking.pool import Pool

MAX_READS = 3
MAX_ENTITIES = 3

# A read that sends far fewer walkers than the best one is no reason.
_OF_THE_BEST = 0.3


@dataclass(frozen=True)
class Reason:
    """Each list is strongest first. A share is the fraction of the story's score carried."""

    reads: list[tuple[int, float]]
    """Indices into the reads, with their shares. Empty if none resembles the story."""
    entities: list[tuple[str, float]]
    topic_words: list[str]
    """The leading words of the strongest topic that both the story and those reads use."""
    topic_share: float


@dataclass(frozen=True)
class Walk:
    """The walkers that reach each story (row), by the node that they came from (column)."""

    from_reads: Floats
    from_hubs: csr_array
    graph: Graph
    reads: Reads
    pool: Pool

    @cached_property
    def scores(self) -> Floats:
        """Each story's PageRank as a multiple of the average story's. Always above zero."""
        scores: Floats = self._arrivals * len(self.pool) / self._arrivals.sum()
        return scores

    def reasons(self) -> list[Reason]:
        if not self.from_reads.size:
            return [Reason([], [], [], 0.0) for _ in range(len(self.pool))]
        reads = self._best_reads()
        # A name or word met only in unrelated reads is a coincidence to the reader, not a reason.
        entities = self._best_entities(reads.sign() @ self.graph.entities.counts)
        topics = self._best_topics(reads.sign() @ self.graph.words.counts)
        found = zip(_strongest_first(reads), entities, topics, strict=True)
        return [Reason(read, names, *topic) for read, names, topic in found]

    @cached_property
    def _arrivals(self) -> Floats:
        arrivals: Floats = self.from_reads.sum(axis=1) + self.from_hubs.sum(axis=1)
        return arrivals.astype(np.float64) + 1e-20

    def _best_reads(self) -> csr_array:
        stories = np.arange(len(self.pool))
        story_points = self.pool.space.centred(self.pool.corpus.embeddings)
        read_points = self.pool.space.centred(self.reads.corpus.embeddings)
        remaining = self.from_reads.copy()
        enough = _OF_THE_BEST * remaining.max(axis=1)
        found = csr_array(remaining.shape)
        # A few passes of argmax are several times quicker than partitioning every row.
        for _ in range(MAX_READS):
            best = remaining.argmax(axis=1)
            flows = remaining[stories, best]
            remaining[stories, best] = 0
            # Some read is always the nearest, even when none is near.
            is_near = np.einsum("ij,ij->i", story_points, read_points[best]) > RELATED
            shares = flows / self._arrivals * (is_near & (flows > enough))
            found += csr_array((shares, (stories, best)), shape=found.shape)
        return found

    def _best_entities(self, in_best_reads: csr_array) -> list[list[tuple[str, float]]]:
        names = self.graph.entities.names
        shares = self.from_hubs[:, : len(names)] * in_best_reads.sign() / self._arrivals[:, None]
        return [
            [(names[entity], share) for entity, share in entities[:MAX_ENTITIES]]
            for entities in _strongest_first(shares)
        ]

    def _best_topics(self, in_best_reads: csr_array) -> list[tuple[list[str], float]]:
        words, topics = self.graph.words, self.graph.topics
        if not topics:
            return [([], 0.0) for _ in range(len(self.pool))]
        shares = self.from_hubs[:, -len(topics) :].toarray() / self._arrivals[:, None]
        best = zip(shares.argmax(axis=1).tolist(), shares.max(axis=1).tolist(), strict=True)
        echoed = np.split(in_best_reads.indices, in_best_reads.indptr[1:-1])
        found = []
        for (topic, share), used, columns in zip(best, self.pool.corpus.words, echoed, strict=True):
            shared = [word for word in topics[topic] if word in used]
            found.append(([word for word in shared if words.column.get(word) in columns], share))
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
