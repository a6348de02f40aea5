"""From neighbours to recommendations."""

from typing import Any

import numpy as np
from scipy import sparse

from attack_lab.arrays import Floats, Ints
from attack_lab.knn.profiles import Profiles

NOTHING = -1
MAX_ITEMS = 2**17
_RANKS = 2**32 // MAX_ITEMS
_OUT = np.iinfo(np.int64).min


class Estimator:
    def __init__(self, members: Profiles, min_raters: int) -> None:
        self._members = members
        self._min_raters = min_raters
        # One product then gives both the weighted ratings (real) and the weights (imaginary).
        self._ratings = members.matrix(members.ratings + 1j)

    def estimate(self, neighbours: Ints, weights: Floats) -> Any:
        """A sparse row of weighted means for each row of neighbours; NaN with too few raters."""
        real = neighbours >= 0
        starts = np.concatenate([[0], np.cumsum(real.sum(axis=1))]).astype(np.int32)
        layout = neighbours[real].astype(np.int32), starts
        shape = len(neighbours), len(self._members)
        sums = sparse.csr_array((weights[real], *layout), shape) @ self._ratings
        sums.data = (sums.data.real / sums.data.imag).astype(np.float32)
        if self._min_raters > 1:
            raters = sparse.csr_array((np.ones(starts[-1]), *layout), shape) @ self._ratings
            sums.data[raters.data.imag < self._min_raters] = np.nan
        return sums


def item_orders(askers: Profiles, rng: np.random.Generator) -> Ints:
    """For each asker, a random rank of every item to settle ties; 0 for the items it has rated."""
    ranks = rng.integers(1, _RANKS, askers.shape, dtype=np.int16)
    ranks[askers.rows, askers.items] = 0
    return ranks


def best_items(estimates: Any, orders: Ints, askers: Ints, count: int) -> tuple[Ints, Floats]:
    """The best `count` items of each row and their estimates, padded with NOTHING and NaN."""
    items = np.full((len(askers), count), NOTHING)
    values = np.full(items.shape, np.nan, np.float32)
    sizes = np.diff(estimates.indptr)
    filled = np.flatnonzero(sizes)
    if not len(filled):
        return items, values
    starts = estimates.indptr[filled]
    ranks = orders.ravel()[np.repeat(askers * orders.shape[1], sizes) + estimates.indices]

    # A key holds the estimate, then the item's rank, then its place in the row. So a row's
    # largest key says where it is, and a few passes of `maximum` replace a sort.
    keys = _sortable(estimates.data) * _RANKS + ranks
    keys *= MAX_ITEMS
    keys += np.arange(len(keys), dtype=np.int32) - np.repeat(estimates.indptr[:-1], sizes)
    keys[(ranks == 0) | np.isnan(estimates.data)] = _OUT
    for place in range(count):
        largest = np.maximum.reduceat(keys, starts)
        found = largest != _OUT
        entries = (starts + largest % MAX_ITEMS)[found]
        items[filled[found], place] = estimates.indices[entries]
        values[filled[found], place] = estimates.data[entries]
        keys[entries] = _OUT
    return items, values


def _sortable(values: Floats) -> Ints:
    """Integers in the same order as these 32-bit floats."""
    bits = values.view(np.int32)
    return (bits ^ ((bits >> 31) & 0x7FFFFFFF)).astype(np.int64)
