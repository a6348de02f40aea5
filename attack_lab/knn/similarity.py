"""How alike two profiles are. NaN means that they cannot be compared."""

from collections.abc import Callable

import numpy as np

from attack_lab.arrays import Floats
from attack_lab.knn.profiles import Profiles

_EXACT_IN_FLOAT32 = 2**24


class Overlap:
    """Sums over the items that each asker (x) shares with each member (y).

    There is a row for each asker and a column for each member. One more column, the last,
    compares the asker with a copy of itself.
    """

    def __init__(self, askers: Profiles, members: "Powers") -> None:
        self._askers = askers
        self._members = members
        largest = max(askers.row_sums(2).max(initial=0), members.totals[2].max(initial=0))
        self._type = np.float32 if largest < _EXACT_IN_FLOAT32 else np.float64

    def shared(self, x_power: int, y_power: int) -> Floats:
        askers = self._askers
        columns = np.zeros((askers.item_count, len(askers)), self._type)
        columns[askers.items, askers.rows] = askers.ratings.astype(self._type) ** x_power
        sums = (self._members.matrices[y_power] @ columns).T
        return _with_own(sums, askers.row_sums(x_power + y_power))

    def totals(self, power: int) -> tuple[Floats, Floats]:
        """The sums over whole profiles, of askers and of members."""
        own = self._askers.row_sums(power)
        return own[:, None], _with_own(self._members.totals[power][None, :], own)


class Powers:
    """The members' ratings to the powers 0, 1 and 2, made once for every batch of askers."""

    def __init__(self, members: Profiles) -> None:
        ratings = members.ratings.astype(np.float64)
        kind = np.float32 if (ratings**2).max(initial=0) < _EXACT_IN_FLOAT32 else np.float64
        self.matrices = [members.matrix((ratings**power).astype(kind)) for power in range(3)]
        self.totals = [members.row_sums(power) for power in range(3)]


Similarity = Callable[[Overlap], Floats]


def corated_cosine(overlap: Overlap) -> Floats:
    """The paper's measure: both norms are taken over shared items only."""
    return _cosine(overlap.shared(1, 1), overlap.shared(2, 0), overlap.shared(0, 2))


def full_cosine(overlap: Overlap) -> Floats:
    return _cosine(overlap.shared(1, 1), *overlap.totals(2))


def jaccard(overlap: Overlap) -> Floats:
    shared = overlap.shared(0, 0)
    mine, theirs = overlap.totals(0)
    with np.errstate(invalid="ignore"):
        return shared / (mine + theirs - shared)


def pearson(overlap: Overlap) -> Floats:
    """Centred on the means over shared items, as in Mahout."""
    n, x, y = overlap.shared(0, 0), overlap.shared(1, 0), overlap.shared(0, 1)
    return _cosine(
        n * overlap.shared(1, 1) - x * y,
        n * overlap.shared(2, 0) - x * x,
        n * overlap.shared(0, 2) - y * y,
    )


def _cosine(xy: Floats, xx: Floats, yy: Floats) -> Floats:
    # One division of whole numbers: the result is exactly 1 when xy² = xx·yy, and cosines that
    # are equal on paper stay tied.
    with np.errstate(invalid="ignore", divide="ignore"):
        cosines: Floats = np.copysign(np.sqrt(xy * xy / (xx * yy)), xy)
    return cosines


def _with_own(members: Floats, own: Floats) -> Floats:
    table = np.empty((len(own), members.shape[1] + 1))
    table[:, :-1] = members
    table[:, -1] = own
    return table
