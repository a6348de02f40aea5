"""Embeddings as seen from the middle of the news, where what all headlines share cancels out."""

from dataclasses import dataclass

import numpy as np

from pria.language.analysis import Floats

KERNEL_WIDTH = 0.2

# The middle of a handful of articles is those articles, so it is drawn towards the origin.
_PRIOR_ARTICLES = 20


@dataclass(frozen=True)
class Space:
    centre: Floats

    @classmethod
    def of(cls, news: Floats) -> "Space":
        return cls(news.sum(axis=0) / (len(news) + _PRIOR_ARTICLES))

    def project(self, embeddings: Floats) -> Floats:
        centred: Floats = embeddings - self.centre
        centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None]
        return centred


def kernel(first: Floats, second: Floats) -> Floats:
    """The embedding edges between two sets of projected texts: 1 for unrelated ones."""
    weights: Floats = first @ second.T
    weights /= KERNEL_WIDTH
    return np.exp(weights, out=weights)
