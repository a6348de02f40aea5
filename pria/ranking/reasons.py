"""What a walk leaves behind: each story's score, and the nodes that carried it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pria.language.analysis import Floats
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
    """The leading words of the strongest topic that the story itself uses."""
    topic_share: float


@dataclass(frozen=True)
class Walk:
    """The walkers that reach each story (row), by the node that they came from (column)."""

    from_reads: Floats
    from_hubs: csr_array
    entities: list[str]
    topics: list[list[str]]
    reads: Reads
    pool: Pool

    @cached_property
    def scores(self) -> Floats:
        """Each story's PageRank as a multiple of the average story's. Always above zero."""
        scores: Floats = self._arrivals * len(self.pool) / self._arrivals.sum()
        return scores

    def reasons(self) -> list[Reason]:
        found = zip(self._best_reads(), self._best_entities(), self._best_topics(), strict=True)
        return [Reason(reads, entities, *topic) for reads, entities, topic in found]

    @cached_property
    def _arrivals(self) -> Floats:
        arrivals: Floats = self.from_reads.sum(axis=1) + self.from_hubs.sum(axis=1)
        return arrivals.astype(np.float64) + 1e-20

    def _best_reads(self) -> list[list[tuple[int, float]]]:
        stories = np.arange(len(self.pool))
        found: list[list[tuple[int, float]]] = [[] for _ in stories]
        if not self.from_reads.size:
            return found
        story_points = self.pool.space.centred(self.pool.corpus.embeddings)
        read_points = self.pool.space.centred(self.reads.corpus.embeddings)
        remaining = self.from_reads.copy()
        enough = _OF_THE_BEST * remaining.max(axis=1)
        # A few passes of argmax are several times quicker than partitioning every row.
        for _ in range(MAX_READS):
            best = remaining.argmax(axis=1)
            flows = remaining[stories, best]
            remaining[stories, best] = 0
            # Some read is always the nearest, even when none is near.
            is_near = np.einsum("ij,ij->i", story_points, read_points[best]) > RELATED
            reads, shares = best.tolist(), (flows / self._arrivals).tolist()
            for story in np.flatnonzero(is_near & (flows > enough)).tolist():
                found[story].append((reads[story], shares[story]))
        return found

    def _best_entities(self) -> list[list[tuple[str, float]]]:
        links = self.from_hubs[:, : len(self.entities)].tocoo()
        order = np.argsort(-links.data, kind="stable")
        stories, entities = links.row[order], links.col[order]
        shares = links.data[order] / self._arrivals[stories]
        found: list[list[tuple[str, float]]] = [[] for _ in range(len(self.pool))]
        for story, entity, share in zip(stories, entities, shares.tolist(), strict=True):
            if len(found[story]) < MAX_ENTITIES:
                found[story].append((self.entities[entity], share))
        return found

    def _best_topics(self) -> list[tuple[list[str], float]]:
        if not self.topics:
            return [([], 0.0) for _ in range(len(self.pool))]
        shares = self.from_hubs[:, len(self.entities) :].toarray() / self._arrivals[:, None]
        best = zip(shares.argmax(axis=1), shares.max(axis=1).tolist(), strict=True)
        return [
            ([word for word in self.topics[topic] if word in words], share)
            for (topic, share), words in zip(best, self.pool.corpus.words, strict=True)
        ]
