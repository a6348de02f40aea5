"""Words or names counted per text, as a sparse matrix."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from pria.language.analysis import Floats, Indices


@dataclass(frozen=True)
class Terms:
    names: list[str]
    counts: csr_array
    """A row for each text and a column for each name."""

    @classmethod
    def of_words(cls, texts: Sequence[Collection[str]]) -> "Terms":
        return cls._of(texts, np.ones(sum(map(len, texts)), dtype=np.float32))

    @classmethod
    def of_mentions(cls, texts: Sequence[Mapping[str, int]]) -> "Terms":
        counts = chain.from_iterable(text.values() for text in texts)
        return cls._of(texts, np.fromiter(counts, dtype=np.float32))

    @classmethod
    def _of(cls, texts: Sequence[Collection[str]], counts: Floats) -> "Terms":
        found = list(chain.from_iterable(texts))
        column = {name: index for index, name in enumerate(dict.fromkeys(found))}
        columns = np.fromiter(map(column.__getitem__, found), dtype=np.int32, count=len(found))
        starts = np.cumsum([0, *map(len, texts)], dtype=np.int32)
        matrix = csr_array((counts, columns, starts), shape=(len(texts), len(column)))
        matrix.sum_duplicates()
        return cls(list(column), matrix)

    @cached_property
    def column(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    @cached_property
    def frequency(self) -> Indices:
        """In how many texts each name occurs."""
        return np.bincount(self.counts.indices, minlength=len(self.names))

    @cached_property
    def rarity(self) -> Floats:
        """Inverse document frequency."""
        rarity: Floats = np.log((self.counts.shape[0] + 2) / (self.frequency + 1))
        return rarity.astype(np.float32)

    @cached_property
    def vectors(self) -> csr_array:
        """Unit rows in which each name that is present weighs its rarity."""
        return self._vectors(self.rarity)

    def shared(self, weights: Floats) -> Floats:
        """For each text, the sum over the other texts of their weight times its cosine to them.

        Most pairs of texts share some word, so the pairs are never listed.
        """
        own = weights * (np.diff(self.vectors.indptr) > 0)
        totals: Floats = np.maximum(self.vectors @ (self._by_name @ weights) - own, 0)
        return totals

    def vectors_weighed_by(self, other: "Terms") -> csr_array:
        """The same by the other's rarities. A name that it lacks is as rare as can be."""
        rarities = np.append(other.rarity, np.float32(np.log(other.counts.shape[0] + 2)))
        return self._vectors(rarities[[other.column.get(name, -1) for name in self.names]])

    def vectors_among(self, other: "Terms") -> csr_array:
        """The same in the other's columns."""
        return self.vectors_weighed_by(other) @ self.columns_of(other)

    def columns_of(self, other: "Terms") -> csr_array:
        """Multiplying by this moves a matrix from these columns to the other's."""
        return other.selection([name] for name in self.names)

    def selection(self, groups: Iterable[Iterable[str]]) -> csr_array:
        """A row for each group, with a one in the column of each of its names that is known."""
        rows = [[self.column[name] for name in group if name in self.column] for group in groups]
        columns = np.fromiter(chain.from_iterable(rows), dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        ones = np.ones(len(columns), dtype=np.float32)
        return csr_array((ones, columns, starts), shape=(len(rows), len(self.names)))

    @cached_property
    def _by_name(self) -> csr_array:
        return self.vectors.T

    def _vectors(self, weights: Floats) -> csr_array:
        vectors = self.counts.copy()
        vectors.data = weights[vectors.indices]
        return _divide_rows(vectors, np.sqrt(vectors.power(2).sum(axis=1)))


def shares(weights: csr_array) -> csr_array:
    """Each row scaled to sum to 1."""
    return _divide_rows(weights, weights.sum(axis=1))


def _divide_rows(matrix: csr_array, divisors: Floats) -> csr_array:
    """An empty row stays empty, whatever its divisor."""
    data = matrix.data / np.repeat(divisors, np.diff(matrix.indptr))
    return csr_array((data.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)
