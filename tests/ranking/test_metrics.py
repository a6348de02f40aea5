from math import log2

import pytest

from pria.ranking import metrics

LABELS = [0, 1, 0, 0, 1, 0]


def test_each_metric_on_a_worked_example():
    assert metrics.auc(LABELS) == (3 + 1) / 8
    assert metrics.reciprocal_rank(LABELS) == pytest.approx((1 / 2 + 1 / 5) / 2)
    assert metrics.average_precision(LABELS) == pytest.approx((1 / 2 + 2 / 5) / 2)
    assert metrics.precision_at(LABELS, 5) == 2 / 5
    assert metrics.precision_at(LABELS, 10) == 2 / 6
    assert metrics.ndcg_at(LABELS, 3) == pytest.approx(1 / log2(3) / (1 + 1 / log2(3)))


def test_the_extremes():
    assert metrics.auc([1, 1, 0]) == metrics.ndcg_at([1] * 12 + [0], 10) == 1
    assert metrics.auc([0, 0, 1]) == 0
    assert metrics.average_precision([0, 0]) == metrics.precision_at([], 5) == 0
