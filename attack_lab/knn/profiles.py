"""Who rated what."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from attack_lab.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Profiles:
    """A row of ratings for each user, in order of item, stored end to end.

    Ratings are whole numbers (half stars are doubled), so that sums over them are exact.
    Zero is a rating like any other.
    """

    starts: Ints
    items: Ints
    ratings: Ints
    item_count: int

    @classmethod
    def of(cls, rows: Ints, items: Ints, ratings: Ints, shape: tuple[int, int]) -> "Profiles":
        order = np.lexsort((items, rows))
        starts = _starts(np.bincount(rows, minlength=shape[0]))
        return cls(starts, items[order].astype(np.int32), ratings[order].astype(np.int32), shape[1])

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def rows(self) -> Ints:
        """The row that each rating belongs to."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.item_count

    def take(self, rows: Ints) -> "Profiles":
        sizes = self.sizes[rows]
        starts = _starts(sizes)
        entries = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], sizes)
        return Profiles(starts, self.items[entries], self.ratings[entries], self.item_count)

    def keep(self, entries: Bools) -> "Profiles":
        starts = _starts(entries)[self.starts]
        return Profiles(starts, self.items[entries], self.ratings[entries], self.item_count)

    def followed_by(self, others: "Profiles") -> "Profiles":
        return Profiles(
            _starts(np.concatenate([self.sizes, others.sizes])),
            np.concatenate([self.items, others.items]),
            np.concatenate([self.ratings, others.ratings]),
            self.item_count,
        )

    def joined_with(self, more: "Profiles") -> "Profiles":
        """The same rows, each with further items."""
        both = self.followed_by(more)
        return Profiles.of(both.rows % len(self), both.items, both.ratings, self.shape)

    def holds(self, rows: Ints, items: Ints) -> Bools:
        held = np.append(self.rows * self.item_count + self.items, -1)
        asked = rows * self.item_count + items
        found: Bools = held[np.searchsorted(held[:-1], asked)] == asked
        return found

    def row_sums(self, power: int) -> Floats:
        weights = self.ratings.astype(np.float64) ** power
        return np.bincount(self.rows, weights, len(self)).astype(np.float64)

    def matrix(self, values: Any) -> Any:
        """A sparse matrix with `values` where the ratings are."""
        return sparse.csr_array((values, self.items, self.starts.astype(np.int32)), self.shape)

    def random_ranks(self, rng: np.random.Generator) -> Ints:
        """Each rating's place in a shuffle of its own row."""
        order = np.argsort(self.rows + rng.random(len(self.items)))
        ranks: Ints = order - self.starts[self.rows]
        return ranks


def _starts(sizes: Ints | Bools) -> Ints:
    return np.concatenate([[0], np.cumsum(sizes)])
