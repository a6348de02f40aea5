"""Embeddings as seen from the news, which decides what counts as alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.language.analysis import DIMENSIONS, Floats, Indices

KERNEL_WIDTH = 0.21
RELATED = 0.15
"""Two texts whose centred cosine is below this have little to do with each other."""
BLOCK = 256

# A handful of articles says little about the news, so estimates are drawn towards those of
# this many featureless ones.
_CENTRE_PRIOR = 20
_SPREAD_PRIOR = 200
# An axis is kept if the news varies along it by this much of an even share.
_FAINT_AXIS = 0.75
_LEVELLED_AXES = 5
# How many stories draw a text, how far, and how much more the nearer ones count.
_NEIGHBOURS = 10
_NEIGHBOUR_PULL = 0.4
_NEIGHBOUR_WIDTH = 0.1
_NEAR = 0.2
SAME_TEXT = 0.999


@dataclass(frozen=True)
class Space:
    news: Floats

    @classmethod
    def of(cls, news: Floats) -> "Space":
        return cls(news)

    def centred(self, embeddings: Floats) -> Floats:
        """Unit rows without what all headlines share. Quick, and good for near resemblance."""
        return unit(embeddings - self._centre)

    def by_subject(self, embeddings: Floats) -> Floats:
        """Unit rows in which subject outweighs wording: what the walk's edges are made from.

        Each text is put on the axes along which the news varies, then drawn towards the
        stories nearest to it, which say what a few words of headline leave unsaid.
        """
        points = self._on_axes(embeddings)
        if not len(self.news):
            return points
        for start in range(0, len(points), BLOCK):
            block = points[start : start + BLOCK]
            cosines = block @ self._stories.T
            cosines[cosines > SAME_TEXT] = 0
            nearest, closeness = take_largest(cosines, _NEIGHBOURS)
            # A text with no story near it stays where it is.
            pulls = np.maximum(np.exp((closeness - _NEAR) / _NEIGHBOUR_WIDTH) - 1, 0)
            pulls *= _NEIGHBOUR_PULL / (1 + pulls.sum(axis=1, keepdims=True))
            block += (pulls[:, None] @ self._stories[nearest])[:, 0]
        return unit(points)

    @cached_property
    def _centre(self) -> Floats:
        centre: Floats = self.news.sum(axis=0) / (len(self.news) + _CENTRE_PRIOR)
        return centre

    @cached_property
    def _axes(self) -> Floats:
        """The news's principal axes, each stretched by how much the news varies along it."""
        deviations = self.news - self._centre
        scatter, axes = np.linalg.eigh(deviations.T @ deviations)
        variances = (scatter + _SPREAD_PRIOR / DIMENSIONS) / (len(self.news) + _SPREAD_PRIOR)
        # Left alone, one great divide, such as that between two languages, would drown the rest.
        stretch = np.minimum(variances, variances[-_LEVELLED_AXES - 1]) / np.sqrt(variances)
        strong = variances >= _FAINT_AXIS * variances.mean()
        stretched: Floats = (axes * stretch)[:, strong].astype(np.float32)
        return stretched

    @cached_property
    def _stories(self) -> Floats:
        return self._on_axes(self.news)

    def _on_axes(self, embeddings: Floats) -> Floats:
        return unit((embeddings - self._centre) @ self._axes)


def kernel(first: Floats, second: Floats) -> Floats:
    """The embedding edges between two sets of unit rows: 1 between unrelated texts."""
    weights: Floats = (first / KERNEL_WIDTH) @ second.T
    return np.exp(weights, out=weights)


def take_largest(matrix: Floats, count: int) -> tuple[Indices, Floats]:
    """The columns and values of each row's largest entries, which become zero in the matrix."""
    rows = np.arange(len(matrix))
    columns = np.empty((len(matrix), count), dtype=np.intp)
    values = np.empty(columns.shape, dtype=matrix.dtype)
    # A few passes of argmax are several times quicker than partitioning every row.
    for place in range(count):
        best = columns[:, place] = matrix.argmax(axis=1)
        values[:, place] = matrix[rows, best]
        matrix[rows, best] = 0
    return columns, values


def unit(rows: Floats) -> Floats:
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    return rows
