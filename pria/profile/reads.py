"""What was read, and how much each read counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.language.analysis import Corpus, Flags, Floats, Indices
from pria.profile.recipe import Recipe

FRESH_DAYS = 28
FRESH_READS = 150
"""The newest reads are fresh whatever their age: a light reader has none to spare."""

_WEEK = 7
_LONGEST_PAUSE = 30
_LONG_PAST = 100
# One stray read in a quiet week must not take over, though a week of many may gain more.
_MAX_BOOST, _BOOST_A_READ = 5, 0.5


@dataclass(frozen=True)
class Reads:
    corpus: Corpus
    weights: Floats
    """About 1 for a plain read, and more for a long one or a like."""
    age_days: Floats
    core: Flags
    browsed_on: Floats
    """The number of the day of its last visit. NaN for a bookmark or the like, or if undated."""

    @classmethod
    def plain(cls, corpus: Corpus, age_days: Floats | None = None) -> "Reads":
        """Reads of equal weight that no nightly rebuild has seen."""
        count = len(corpus)
        ages = np.zeros(count) if age_days is None else age_days
        return cls(corpus, np.ones(count), ages, np.zeros(count, dtype=bool), -np.floor(ages))

    def take(self, indices: Indices) -> "Reads":
        columns = self.weights[indices], self.age_days[indices], self.core[indices]
        return Reads(self.corpus.take(indices), *columns, self.browsed_on[indices])

    def __len__(self) -> int:
        return len(self.corpus)

    @property
    def were_browsed(self) -> Flags:
        return ~np.isnan(self.browsed_on)

    @cached_property
    def staleness(self) -> Floats:
        """Days before the newest read, less long pauses: a holiday or a wrong clock ages little."""
        ages, places = np.unique(self.age_days, return_inverse=True)
        days: Floats = np.minimum(np.diff(ages, prepend=ages[:1]), _LONGEST_PAUSE).cumsum()[places]
        return days

    @property
    def of_last_week(self) -> Flags:
        return self.staleness <= _WEEK

    def freshness(self, recipe: Recipe) -> Floats:
        """1 for recent reads, then fading. However long the history, the last week is heard."""
        if not len(self):
            return np.ones(0)
        span = max(FRESH_DAYS, np.sort(self.staleness)[:FRESH_READS][-1])
        freshness: Floats = (span / np.maximum(self.staleness, span)) ** recipe.fade
        this_week = self.of_last_week
        earlier = freshness[~this_week].sum()
        # A quarter of the whole, rising towards half as a long past would otherwise drown it.
        wanted = max(earlier / 3, earlier - _LONG_PAST)
        count = this_week.sum()
        freshness[this_week] = np.clip(wanted / count, 1, max(_MAX_BOOST, _BOOST_A_READ * count))
        return freshness

    def seeds(self, recipe: Recipe) -> Floats:
        """Where the walk restarts: shares that sum to 1."""
        shares = np.maximum(self.weights, 1e-9) * self.freshness(recipe)
        seeds: Floats = shares / shares.sum()
        if self.core.any():
            in_core = seeds * self.core
            seeds = (1 - recipe.core) * seeds + recipe.core * in_core / in_core.sum()
        return seeds
