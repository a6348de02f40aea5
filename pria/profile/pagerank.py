"""Personalized PageRank on arrays."""

from collections.abc import Callable

import numpy as np

from pria.language.analysis import Floats

TOLERANCE = 1e-6


def pagerank(step: Callable[[Floats], Floats], seeds: Floats, restart: float) -> Floats:
    """Each node's share of an endless walk that returns to the seeds with chance `restart`.

    `step` moves the walkers on each node along its edges. Any it has no edge for restart too.
    """
    visits = np.array(seeds, dtype=np.float64)
    walkers = seeds
    while walkers.sum() > TOLERANCE:
        walkers = (1 - restart) * step(walkers)
        visits += walkers
    shares: Floats = visits / visits.sum()
    return shares
