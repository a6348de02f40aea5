"""Embeddings as seen from the news, which decides what counts as alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pria.language.analysis import DIMENSIONS, Floats

KERNEL_WIDTH = 0.2
RELATED = 0.15
"""Two texts whose centred cosine is below this have little to do with each other."""
BLOCK = 256

# A handful of articles says little about the news, so estimates are drawn towards those of
# this many featureless ones.
_CENTRE_PRIOR = 20
_SPREAD_PRIOR = 200
# An axis is kept if the news varies along it by this much of an even share.
_FAINT_AXIS = 0.75
_LEVELLED_AXES = 4
_NEIGHBOUR_PULL = 0.5
_NEIGHBOUR_WIDTH = 0.05
# With no story closer than this, a text is hardly moved.
_NO_NEIGHBOUR = 0.3
_SAME_TEXT = 0.999


@dataclass(frozen=True)
class Space:
    news: Floats

    @classmethod
    def of(cls, news: Floats) -> "Space":
        return cls(news)

    def centred(self, embeddings: Floats) -> Floats:
        """Unit rows without what all headlines share. Quick, and good for near resemblance."""
        return _unit(embeddings - self._centre)

    def by_subject(self, embeddings: Floats) -> Floats:
        """Unit rows in which subject outweighs wording: what the walk's edges are made from.

        Each text is put on the axes along which the news varies, then drawn towards the
        stories nearest to it, which say what a few words of headline leave unsaid.
        """
        points, stories = self._on_axes(embeddings), self._stories
        for start in range(0, len(points), BLOCK):
            block = points[start : start + BLOCK]
            weights = kernel(block, stories, _NEIGHBOUR_WIDTH)
            weights[weights > np.float32(np.exp(_SAME_TEXT / _NEIGHBOUR_WIDTH))] = 0
            totals = weights.sum(axis=1, keepdims=True) + np.exp(_NO_NEIGHBOUR / _NEIGHBOUR_WIDTH)
            block += _NEIGHBOUR_PULL * (weights @ stories) / totals
        return _unit(points)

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
        return _unit((embeddings - self._centre) @ self._axes)


def kernel(first: Floats, second: Floats, width: float = KERNEL_WIDTH) -> Floats:
    """The embedding edges between two sets of unit rows: 1 between unrelated texts."""
    weights: Floats = (first / width) @ second.T
    return np.exp(weights, out=weights)


def _unit(rows: Floats) -> Floats:
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]
    return rows
