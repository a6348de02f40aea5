"""The contract that every ranker keeps."""

import numpy as np
import pytest

from pria.cli.evaluate import RankerName
from pria.evaluation.rankers import RANKERS
from pria.profile.reads import Reads
from pria.ranking.metrics import auc
from tests.support.analysed import SUBJECTS, corpus_of, news, pool_of, reader_of

WHOLE = np.arange(len(SUBJECTS))

HISTORIES = {
    "none": [],
    "one": ["Federer wins Wimbledon"],
    "no words": ["", "?!"],
    "unknown script": ["東京で大きな地震", "زلزال في طوكيو"],
    "repeated": ["Federer wins Wimbledon"] * 3,
}


def whole_pool():
    return pool_of(news().corpus)


@pytest.fixture(params=RANKERS)
def ranker(request):
    return RANKERS[request.param]


@pytest.mark.parametrize("history", HISTORIES)
@pytest.mark.parametrize("slate", [[], [3], [3, 3], WHOLE], ids=["empty", "one", "twice", "all"])
def test_every_candidate_gets_a_finite_score(ranker, history, slate):
    scores = ranker(
        Reads.plain(corpus_of(HISTORIES[history])), whole_pool(), np.array(slate, dtype=int)
    )
    assert scores.shape == (len(slate),)
    assert np.isfinite(scores).all()


@pytest.mark.parametrize("size", [0, 1])
def test_a_tiny_pool_is_no_error(ranker, size):
    pool = pool_of(news().corpus.take(range(size)))
    assert np.isfinite(ranker(reader_of("space"), pool, np.arange(size))).sum() == size


def test_scores_repeat_and_ignore_the_order_of_the_slate(ranker):
    forward, backward = (ranker(reader_of("space"), whole_pool(), s) for s in (WHOLE, WHOLE[::-1]))
    np.testing.assert_allclose(forward, backward[::-1], rtol=1e-5)


@pytest.mark.parametrize("name", sorted(RANKERS.keys() - {"random"}))
def test_a_tennis_reader_gets_tennis(name):
    scores = RANKERS[name](reader_of("tennis"), whole_pool(), WHOLE)
    assert auc(SUBJECTS[np.argsort(-scores)] == "tennis") > 0.8


def test_the_command_offers_every_ranker():
    assert list(RankerName) == list(RANKERS)
