import subprocess
import sys

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.ranking.spread import spread
from pria.ranking.steering import NO_MARK, steer
from tests.support.analysed import SUBJECTS, invented, news, reader_of


def steered(marked, weights):
    return steer(np.ones(len(SUBJECTS)), news().corpus.embeddings, marked, np.array(weights))


def test_a_like_lifts_its_subject_and_a_dislike_sinks_it():
    marked = reader_of("tennis", "space").corpus.embeddings[[0, 5]]
    scores, lifted_by = steered(marked, [1, -1])
    assert scores[SUBJECTS == "tennis"].mean() > 1.5
    assert scores[SUBJECTS == "space"].mean() < 0.8
    assert (scores[SUBJECTS == "money"] == 1).all()
    assert set(SUBJECTS[lifted_by != NO_MARK]) == {"tennis"}


def test_many_likes_saturate():
    marked = np.repeat(reader_of("tennis").corpus.embeddings, 100, axis=0)
    assert 5 < steered(marked, [1] * 500).scores.max() < 13


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.sampled_from([0, 1, 2, 59, 61, 1600]), st.integers(0, 99))
def test_spreading_drops_nothing_and_starts_with_the_best(count, seed):
    random = np.random.default_rng(seed)
    scores, embeddings = random.random(count), invented(np.arange(count) % 4).embeddings
    order = spread(scores, embeddings, random.integers(3, size=count))
    assert sorted(order) == [*range(count)]
    assert list(order[:1]) == list(np.argsort(-scores)[:1])


def test_neither_one_subject_nor_one_source_fills_the_screen():
    groups, scores = np.repeat([0, 1, 2], 20), np.repeat([2, 1.6, 0.2], 20)
    by_subject = spread(scores, invented(groups).embeddings, np.arange(60))
    by_source = spread(scores, invented(np.arange(60) % 50).embeddings, groups)
    assert set(groups[by_subject[:8]]) == set(groups[by_source[:8]]) == {0, 1}


def test_feedback_needs_numpy_alone():
    script = "import sys, pria.ranking.pipeline; sys.exit('scipy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
