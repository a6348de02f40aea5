"""The current stories, whose analyses are loaded only as they are needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.language.analysis import Corpus, Indices
from pria.ranking.candidates import Candidates

SAMPLE_SIZE = 3000

_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Pool:
    ids: Indices
    """Of the stories' analyses: distinct, and in order."""
    load: Callable[[Indices], Corpus]

    @classmethod
    def of(cls, corpus: Corpus) -> "Pool":
        return cls(np.arange(len(corpus)), corpus.take)

    @cached_property
    def sample(self) -> Candidates:
        """It stands for the whole pool in all that depends on what else is in the news."""
        return Candidates(self.load(self._sampled))

    def candidates(self, ids: Indices) -> Candidates:
        if np.array_equal(ids, self._sampled):
            return self.sample
        return Candidates(self.load(ids), self.sample)

    @cached_property
    def _sampled(self) -> Indices:
        return sample_of(self.ids, SAMPLE_SIZE)


def sample_of(ids: Indices, size: int) -> Indices:
    """An even sample, which changes only as much as the ids do."""
    return np.sort(ids[np.argsort(ids * _GOLDEN_RATIO % 1)[:size]])
