"""Which reads a story resembles. The walk sends walkers somewhere even when nothing is alike."""

import numpy as np

from pria.language.analysis import Flags, Floats, Indices
from pria.profile.space import BLOCK, take_largest
from pria.ranking.candidates import Candidates
from pria.ranking.walk import Walk

# Among many reads one is always near by chance, so it takes this many to speak for a story,
# or fewer that hold this share of the seeds.
_WITNESSES, _WEIGHTY = 3, 0.04
# Resemblance begins at this centred cosine, and is full from that one.
_FAINT, _PLAIN = 0.2, 0.4


def resemblance(walk: Walk, stories: Candidates) -> Floats:
    """From 0 to 1."""
    reads, likeness = nearest_reads(walk, stories, _WITNESSES)
    say = np.clip(walk.reads.seeds(walk.graph.recipe) / _WEIGHTY, 1 / _WITNESSES, 1)[reads]
    heard = np.diff(np.minimum(say.cumsum(axis=1), 1), axis=1, prepend=0)
    cosines: Floats = (heard * likeness).sum(axis=1)
    return np.clip((cosines - _FAINT) / (_PLAIN - _FAINT), 0, 1)


def nearest_reads(
    walk: Walk, stories: Candidates, count: int, eligible: Flags | None = None
) -> tuple[Indices, Floats]:
    """For each story (row), the reads most like it and their centred cosines, nearest first."""
    points = walk.read_points if eligible is None else walk.read_points * eligible[:, None]
    centred = stories.space.centred(stories.corpus.embeddings)
    blocks = [
        take_largest(centred[start : start + BLOCK] @ points.T, count)
        for start in range(0, len(stories), BLOCK)
    ]
    reads, likeness = map(np.concatenate, zip(*blocks, strict=True))
    return reads, likeness
