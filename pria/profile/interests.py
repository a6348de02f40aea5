"""The reader's interests: the communities of the profile's graph."""

from collections import Counter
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

MAX_INTERESTS = 16

_NEIGHBOURS = 6
_LABELS = 6
# A label belongs to an interest that holds at least this share of its uses.
_LOYALTY = 0.4
_NAME_PARTS = 3
_FEW_READS = 5


@dataclass(frozen=True)
class Interest:
    name: str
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


def find_interests(reads: Reads, topics: Topics | None, space: Space) -> list[Interest]:
    """The largest share first. A read that is like no other may belong to none."""
    if not len(reads):
        return []
    graph = Graph.of(reads, topics, space, SHIPPED)
    ranks, _ = graph.ranks(reads.seeds(SHIPPED), SHIPPED.restart)
    groups = sorted(_communities(graph.points), key=lambda group: -ranks[group].sum())
    groups = [group for group in groups if len(group) > 1] or groups
    return [
        _describe(graph, group, float(ranks[group].sum() / ranks.sum()))
        for group in groups[:MAX_INTERESTS]
    ]


def closest_pairs(points: Floats, neighbours: int) -> list[tuple[int, int, float]]:
    """Each point's nearest related points, with their cosines."""
    cosines = points @ points.T
    np.fill_diagonal(cosines, 0)
    nearest, closeness = take_largest(cosines, neighbours)
    related = closeness > RELATED
    columns = np.nonzero(related)[0], nearest[related], closeness[related]
    return list(zip(*(column.tolist() for column in columns), strict=True))


def _communities(points: Floats) -> list[Indices]:
    import networkx as nx

    network = nx.empty_graph(len(points))
    network.add_weighted_edges_from(closest_pairs(points, _NEIGHBOURS))
    return [np.array(sorted(group)) for group in nx.community.louvain_communities(network, seed=0)]


def _describe(graph: Graph, members: Indices, share: float) -> Interest:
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
        name=_name(entities, words or _any_words(graph.words, typical_first[0])),
        members=typical_first.tolist(),
        entities=list(entities),
        words=list(words),
        topic_words=[word for word in topic if not is_filler(word)],
        share=share,
        direction=direction,
    )


def _telling(terms: Terms, members: Indices, discount: Counter[str]) -> dict[str, float]:
    """The terms that are common among the members and rare elsewhere, with how much so."""
    inside = np.bincount(terms.counts[members].indices, minlength=len(terms.names))
    inside = np.maximum(inside - [discount[name] for name in terms.names], 0)
    inside[[is_filler(name) for name in terms.names]] = 0
    # What one read of many says is chance, or a slip of the recogniser.
    inside[inside < min(2, len(members) / _FEW_READS)] = 0
    loyalty = inside / terms.frequency
    strength = inside * loyalty * (loyalty >= _LOYALTY)
    best = np.argsort(-strength, kind="stable")[:_LABELS]
    return {terms.names[term]: float(strength[term]) for term in best if strength[term]}


def _any_words(words: Terms, read: int) -> dict[str, float]:
    """Where the members share no word, the most typical one speaks for them."""
    names = (words.names[column] for column in words.counts[[read]].indices)
    return {name: 1 for name in names if not is_filler(name)}


def _name(entities: dict[str, float], words: dict[str, float]) -> str:
    """The most telling labels. A word goes first if it is telling enough, to give the subject."""
    # The recogniser misses some mentions, so a name counts double.
    labels = Counter(words) + Counter({name: 2 * value for name, value in entities.items()})
    parts: list[str] = []
    said: set[str] = set()
    subjects = [word for word in words if 3 * words[word] > max(labels.values())]
    for label in [*subjects[:1], *(label for label, _ in labels.most_common())]:
        stems = {word.removesuffix("s") for word in label.lower().split()}
        if not stems & said:
            parts.append(label)
            said |= stems
    name = ", ".join(parts[:_NAME_PARTS]) or "other reading"
    return name[0].upper() + name[1:]
