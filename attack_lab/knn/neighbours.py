"""Pick the k best of each row, where ties are the rule and not the exception."""

import numpy as np

from attack_lab.arrays import Floats, Ints

NOBODY = -1


def choose(scores: Floats, k: int, copies: int, rng: np.random.Generator | None) -> Ints:
    """Columns of shape (rows, copies, k), padded with NOBODY. Only positive scores qualify.

    Each copy of a row breaks ties for itself; without `rng`, the lowest columns win.
    """
    rows, width = scores.shape
    kth = max(width - k, 0)
    cut = np.maximum(np.partition(scores, kth, axis=1)[:, kth, None], np.finfo(float).tiny)
    sure, tied = np.flatnonzero(scores > cut), np.flatnonzero(scores == cut)
    edges = np.arange(rows + 1) * width
    sure_starts, tied_starts = np.searchsorted(sure, edges), np.searchsorted(tied, edges)
    sure_count, tied_count = np.diff(sure_starts), np.diff(tied_starts)
    wanted = np.minimum(k - sure_count, tied_count)

    slots = np.arange(k)
    drawn = slots if rng is None else _draw(tied_count, wanted, copies, k, rng)
    # The first `wanted` slots take ties, and the following ones the sure columns.
    wanted, sure_count = wanted[:, None, None], sure_count[:, None, None]
    positions = np.where(
        slots < wanted,
        len(sure) + tied_starts[:-1, None, None] + drawn,
        sure_starts[:-1, None, None] + slots - wanted,
    )
    columns = np.concatenate([sure % width, tied % width, [NOBODY]])
    chosen = columns[np.where(slots < wanted + sure_count, positions, -1)]
    return np.broadcast_to(chosen, (rows, copies, k))


def _draw(available: Ints, wanted: Ints, copies: int, k: int, rng: np.random.Generator) -> Ints:
    """Floyd's sampling without replacement, for every row and copy at once."""
    drawn = np.zeros((k, len(wanted), copies), np.int64)
    uniform = rng.random(drawn.shape)
    for step in range(int(wanted.max(initial=0))):
        top = (available - wanted + step)[:, None]
        pick = (uniform[step] * (top + 1)).astype(np.int64)
        drawn[step] = np.where((drawn[:step] == pick).any(axis=0), top, pick)
    return drawn.transpose(1, 2, 0)
