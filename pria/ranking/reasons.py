"""Why a story scored as it did: the nodes from which the most walkers reached it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from pria.language.analysis import Floats

MAX_READS = 3
MAX_ENTITIES = 3

# An unrelated read still sends a few walkers. One that sends far fewer than the best is no reason.
_OF_THE_BEST = 0.4


@dataclass(frozen=True)
class Reason:
    """Each list is strongest first. A share is the fraction of the story's score carried."""

    reads: list[tuple[int, float]]
    """Indices into the reads, with their shares."""
    entities: list[tuple[str, float]]
    topic_words: list[str]
    """The leading words of the strongest topic that the story itself uses."""
    topic_share: float


def explain(
    from_reads: Floats,
    from_hubs: csr_array,
    entities: list[str],
    topics: list[list[str]],
    words: list[list[str]],
) -> list[Reason]:
    totals = from_reads.sum(axis=1) + from_hubs.sum(axis=1) + 1e-20
    by_topic = from_hubs[:, len(entities) :].toarray() / totals[:, None]
    reads = _strongest_reads(from_reads, totals)
    names = _strongest_entities(from_hubs[:, : len(entities)], totals, entities)
    if not topics:
        return [Reason(*found, [], 0.0) for found in zip(reads, names, strict=True)]
    best_topics, shares = by_topic.argmax(axis=1).tolist(), by_topic.max(axis=1).tolist()
    topic_words = [
        [word for word in topics[topic] if word in used]
        for topic, used in zip(best_topics, words, strict=True)
    ]
    return list(map(Reason, reads, names, topic_words, shares))


def _strongest_reads(flows: Floats, totals: Floats) -> list[list[tuple[int, float]]]:
    stories = np.arange(len(flows))
    if not flows.size:
        return [[] for _ in stories]
    # A few passes of argmax are several times quicker than partitioning every row.
    remaining = flows.copy()
    reads = np.zeros((len(flows), MAX_READS), dtype=np.intp)
    shares = np.zeros(reads.shape)
    for place in range(MAX_READS):
        best = reads[:, place] = remaining.argmax(axis=1)
        shares[:, place] = remaining[stories, best] / totals
        remaining[stories, best] = 0
    counts = (shares > _OF_THE_BEST * shares[:, :1]).sum(axis=1)
    rows = zip(reads.tolist(), shares.tolist(), counts.tolist(), strict=True)
    return [list(zip(read, share, strict=True))[:count] for read, share, count in rows]


def _strongest_entities(
    flows: csr_array, totals: Floats, names: list[str]
) -> list[list[tuple[str, float]]]:
    links = flows.tocoo()
    order = np.argsort(-links.data, kind="stable")
    stories, entities = links.row[order], links.col[order]
    shares = links.data[order] / totals[stories]
    found: list[list[tuple[str, float]]] = [[] for _ in totals]
    for story, entity, share in zip(stories, entities, shares.tolist(), strict=True):
        if len(found[story]) < MAX_ENTITIES:
            found[story].append((names[entity], share))
    return found
