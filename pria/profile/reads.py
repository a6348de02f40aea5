"""What was read, and how much each read counts."""

from dataclasses import dataclass

import numpy as np

from pria.language.analysis import Corpus, Flags, Floats, Indices
from pria.profile.recipe import Recipe

FRESH_DAYS = 28


@dataclass(frozen=True)
class Reads:
    corpus: Corpus
    weights: Floats
    """About 1 for a plain read, and more for a long one or a like."""
    age_days: Floats
    core: Flags

    @classmethod
    def plain(cls, corpus: Corpus, age_days: Floats | None = None) -> "Reads":
        """Reads of equal weight that no nightly rebuild has seen."""
        count = len(corpus)
        ages = np.zeros(count) if age_days is None else age_days
        return cls(corpus, np.ones(count), ages, np.zeros(count, dtype=bool))

    def take(self, indices: Indices) -> "Reads":
        columns = self.weights[indices], self.age_days[indices], self.core[indices]
        return Reads(self.corpus.take(indices), *columns)

    def __len__(self) -> int:
        return len(self.corpus)

    @property
    def staleness(self) -> Floats:
        """Days before the newest read, so that a holiday ages nothing."""
        days: Floats = self.age_days - self.age_days.min(initial=np.inf)
        return days

    def seeds(self, recipe: Recipe) -> Floats:
        """Where the walk restarts: shares that sum to 1."""
        freshness = (FRESH_DAYS / np.maximum(self.staleness, FRESH_DAYS)) ** recipe.fade
        shares = np.maximum(self.weights, 1e-9) * freshness
        seeds: Floats = shares / shares.sum()
        if not self.core.any():
            return seeds
        in_core = seeds * self.core
        mixed: Floats = (1 - recipe.core) * seeds + recipe.core * in_core / in_core.sum()
        return mixed
