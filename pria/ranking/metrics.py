"""How good an order is. Each measure takes the labels, best-ranked first: true where useful."""

import numpy as np
from numpy.typing import ArrayLike


def precision_at(labels: ArrayLike, k: int) -> float:
    """The useful share of the first k, or of them all if there are fewer."""
    first = np.asarray(labels, dtype=bool)[:k]
    return float(first.mean()) if len(first) else 0.0


def average_precision(labels: ArrayLike) -> float:
    ranks = np.flatnonzero(labels) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks)) if len(ranks) else 0.0


def reciprocal_rank(labels: ArrayLike) -> float:
    """Averaged over all the useful items, as MIND defines it, and not of the first alone."""
    ranks = np.flatnonzero(labels) + 1
    return float(np.mean(1 / ranks)) if len(ranks) else 0.0


def ndcg_at(labels: ArrayLike, k: int) -> float:
    places = np.flatnonzero(labels)
    gains = 1 / np.log2(np.arange(k) + 2)
    return (
        float(gains[places[places < k]].sum() / gains[: len(places)].sum()) if len(places) else 0.0
    )


def auc(labels: ArrayLike) -> float:
    """The share of pairs of a useful and a useless item that are in the right order."""
    useful = np.asarray(labels, dtype=bool)
    pairs = useful.sum() * (~useful).sum()
    return float(np.cumsum(useful)[~useful].sum() / pairs) if pairs else 0.5
