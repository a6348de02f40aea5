"""What each of the reader's interests holds, and its share of the walk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pria.language.analysis import Floats, Indices
from pria.language.names import is_filler
from pria.language.terms import Terms
from pria.language.topics import Topics
from pria.profile.graph import Graph, topic_overlaps
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED
from pria.profile.space import RELATED, Space, take_largest

_LABELS = 6
# A label belongs to an interest that holds at least this share of its uses.
_LOYALTY = 0.4
_FEW_READS = 5


@dataclass(frozen=True)
class Interest:
    name: str
    """As it stands in a sentence."""
    members: list[int]
    """Indices into the reads, the most typical first."""
    entities: list[str]
    words: list[str]
    topic_words: list[str]
    """The leading words of the closest LDA topic."""
    share: float
    """Of the walk's time among the reads."""
    direction: Floats
    """The unit mean of the members' centred embeddings."""

    @property
    def heading(self) -> str:
        """Not "IPhone"."""
        return self.name if self.name[1:2].isupper() else self.name[0].upper() + self.name[1:]


def describe_interests(
    reads: Reads, topics: Topics | None, space: Space, names: Sequence[str | None]
) -> list[Interest]:
    """From the name that each read was placed under. The largest share first."""
    if not any(names):
        return []
    graph = Graph.of(reads, topics, space, SHIPPED)
    ranks, _ = graph.ranks(reads.seeds(SHIPPED), SHIPPED.restart)
    placed = np.array(names, dtype=object)
    groups = {name: np.flatnonzero(placed == name) for name in dict.fromkeys(names) if name}
    interests = [
        _describe(graph, name, members, float(ranks[members].sum() / ranks.sum()))
        for name, members in groups.items()
    ]
    return sorted(interests, key=lambda interest: -interest.share)


def closest_pairs(points: Floats, neighbours: int) -> list[tuple[int, int, float]]:
    """Each point's nearest related points, with their cosines."""
    cosines = points @ points.T
    np.fill_diagonal(cosines, 0)
    nearest, closeness = take_largest(cosines, neighbours)
    related = closeness > RELATED
    columns = np.nonzero(related)[0], nearest[related], closeness[related]
    return list(zip(*(column.tolist() for column in columns), strict=True))


def _describe(graph: Graph, name: str, members: Indices, share: float) -> Interest:
    total = graph.points[members].sum(axis=0)
    direction = total / np.linalg.norm(total)
    typical_first = members[np.argsort(-graph.points[members] @ direction, kind="stable")]
    entities = _telling(graph.entities, members, Counter())
    # "marlow" adds nothing to "Ines Marlow".
    named = (graph.entities.names[column] for column in graph.entities.counts[members].indices)
    words = _telling(graph.words, members, Counter(" ".join(named).lower().split()))
    overlaps = topic_overlaps(graph.words, graph.topics)[members].sum(axis=0)
    topic = graph.topics[overlaps.argmax()] if overlaps.any() else []
    return Interest(
        name=name,
        members=typical_first.tolist(),
        entities=entities,
        words=words,
        topic_words=[word for word in topic if not is_filler(word)],
        share=share,
        direction=direction,
    )


def _telling(terms: Terms, members: Indices, discount: Counter[str]) -> list[str]:
    """The terms that are common among the members and rare elsewhere, the most so first."""
    inside = np.bincount(terms.counts[members].indices, minlength=len(terms.names))
    inside = np.maximum(inside - [discount[name] for name in terms.names], 0)
    inside[[is_filler(name) for name in terms.names]] = 0
    # What one read of many says is chance, or a slip of the recogniser.
    inside[inside < min(2, len(members) / _FEW_READS)] = 0
    loyalty = inside / terms.frequency
    strength = inside * loyalty * (loyalty >= _LOYALTY)
    best = np.argsort(-strength, kind="stable")[:_LABELS]
    return [terms.names[term] for term in best if strength[term]]
