"""Whether an interest takes more or less of the reading than it did."""

import numpy as np

from pria.language.analysis import Floats
from pria.model.profile import Direction

WEEKS = 12

_RECENT_WEEKS = 4
_ENOUGH_READS = 10
# A change must be by this factor, and by this many standard errors.
_FACTOR, _SURE = 1.5, 2


def by_week(age_days: Floats) -> list[int]:
    """How many reads fell in each of the last weeks, oldest first."""
    weeks = (np.maximum(age_days, 0) // 7).astype(int)
    counts: list[int] = np.bincount(weeks[weeks < WEEKS], minlength=WEEKS)[::-1].tolist()
    return counts


def direction(own: list[int], of_all: list[int]) -> Direction | None:
    """From weekly counts. None if there was too little reading, then or now, to compare."""
    (before, lately), (all_before, all_lately) = _halves(own), _halves(of_all)
    if min(all_before, all_lately) < _ENOUGH_READS:
        return None
    if not lately:
        return "quiet"
    then, now = before / all_before, lately / all_lately
    overall = (before + lately) / (all_before + all_lately)
    error = (overall * (1 - overall) * (1 / all_before + 1 / all_lately)) ** 0.5
    if abs(now - then) <= _SURE * error or max(now, then) < _FACTOR * min(now, then):
        return "steady"
    return "rising" if now > then else "falling"


def _halves(weeks: list[int]) -> tuple[int, int]:
    return sum(weeks[:-_RECENT_WEEKS]), sum(weeks[-_RECENT_WEEKS:])
