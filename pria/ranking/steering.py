"""Likes and dislikes take effect at once, without loading the history's graph."""

from typing import NamedTuple

import numpy as np

from pria.language.analysis import Floats, Indices
from pria.profile.space import RELATED, Space

NO_MARK = -1

# Two texts with this centred cosine are on one subject.
_ALIKE = 0.5
# However many marks agree, a score moves by at most e to this power.
_MAX_PULL = 2.5
_GAIN = 1.5
_NOTICEABLE = 0.3


class Steered(NamedTuple):
    scores: Floats
    lifted_by: Indices
    """For each story, the mark that lifted it most, or NO_MARK if it was not clearly lifted."""


def steer(scores: Floats, embeddings: Floats, marked: Floats, weights: Floats) -> Steered:
    """Scale positive scores by closeness to the marked texts: weight 1 is a like, -1 a dislike."""
    if not (len(scores) and len(marked)):
        return Steered(scores, np.full(len(scores), NO_MARK))
    space = Space.of(embeddings)
    cosines = space.centred(embeddings) @ space.centred(marked).T
    pulls = np.clip((cosines - RELATED) / (_ALIKE - RELATED), 0, 1) * weights
    # Added in quadrature, many faint resemblances do not pass for one strong one.
    squares = (pulls * np.abs(pulls)).sum(axis=1)
    pull = np.sign(squares) * np.sqrt(np.abs(squares))
    lifted = np.minimum(pull, pulls.max(axis=1)) >= _NOTICEABLE
    return Steered(
        scores * np.exp(_MAX_PULL * np.tanh(_GAIN * pull / _MAX_PULL)),
        np.where(lifted, pulls.argmax(axis=1), NO_MARK),
    )
