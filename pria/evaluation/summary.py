"""The metrics of a replay, averaged over impressions, with intervals."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pria.evaluation.clicklog import Impression
from pria.language.analysis import Floats, Indices
from pria.ranking import metrics

METRICS: dict[str, Callable[[ArrayLike], float]] = {
    "auc": metrics.auc,
    "mrr": metrics.reciprocal_rank,
    "ndcg@10": partial(metrics.ndcg_at, k=10),
    "precision@5": partial(metrics.precision_at, k=5),
    "precision@10": partial(metrics.precision_at, k=10),
    "average_precision": metrics.average_precision,
}

_RESAMPLES = 1000


class Measured(NamedTuple):
    readers: list[str]
    values: Floats
    """A row for each impression that can be judged, and a column for each metric."""


def measure(impressions: Sequence[Impression], orders: Sequence[Indices]) -> Measured:
    """Left out are slates read in full or not at all, where no order is better than another."""
    readers, rows = [], []
    for impression, order in zip(impressions, orders, strict=True):
        if impression.labels and len(set(impression.labels)) == 2:
            labels = np.array(impression.labels)[order]
            readers.append(impression.reader)
            rows.append([metric(labels) for metric in METRICS.values()])
    return Measured(readers, np.array(rows))


def intervals(measured: Measured) -> Floats:
    """95% bounds for each metric. Readers are resampled whole, as one's impressions go together."""
    _, reader_of = np.unique(measured.readers, return_inverse=True)
    counts = np.bincount(reader_of)
    totals = np.zeros((len(counts), len(METRICS)))
    np.add.at(totals, reader_of, measured.values)
    random = np.random.default_rng(0)
    samples = (random.integers(len(counts), size=len(counts)) for _ in range(_RESAMPLES))
    means = [totals[sample].sum(axis=0) / counts[sample].sum() for sample in samples]
    bounds: Floats = np.percentile(means, [2.5, 97.5], axis=0).T
    return bounds


def summarise(impressions: Sequence[Impression], orders: Sequence[Indices]) -> dict[str, Any]:
    measured = measure(impressions, orders)
    return {
        "impressions": len(impressions),
        "judged": len(measured.readers),
        "readers": len({impression.reader for impression in impressions}),
        **quality(measured),
    }


def quality(measured: Measured) -> dict[str, Any]:
    """The mean of each metric by its name, and their `intervals`."""
    if not measured.readers:
        return {"intervals": {}}
    means = dict(zip(METRICS, measured.values.mean(axis=0).tolist(), strict=True))
    return {"intervals": dict(zip(METRICS, intervals(measured).tolist(), strict=True)), **means}
