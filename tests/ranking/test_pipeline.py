import numpy as np
import pytest

from pria.clock import DAY
from pria.profile.reads import Reads
from pria.ranking.candidates import Candidates
from pria.ranking.pipeline import Dates, Feedback, arrange, score
from tests.support.analysed import SUBJECTS, corpus_of, news, reader_of

ALL = np.arange(len(SUBJECTS))


def twins(published, first_seen):
    """The scores of copies of one story that differ only in their dates, given in days."""
    pool = Candidates(news().corpus.take([0] * len(published)))
    dates = Dates(np.array(published) * DAY, np.array(first_seen) * DAY)
    return score(reader_of("tennis"), None, pool, dates).scores


def test_a_story_loses_half_its_score_in_three_days():
    old, new = twins(published=[97, 100], first_seen=[97, 100])
    assert old / new == pytest.approx(0.5, rel=1e-3)


def test_an_old_item_counts_as_a_day_old_when_first_seen():
    from_last_month, from_yesterday = twins(published=[70, 99], first_seen=[100, 99])
    assert from_last_month == pytest.approx(from_yesterday, rel=1e-3)


def test_with_no_reads_the_pool_keeps_its_order():
    dates = Dates(*np.zeros((2, len(ALL))))
    scores, walk = score(Reads.plain(corpus_of([])), None, news(), dates)
    shown = arrange(scores, news().corpus.embeddings, ALL, ALL[1:], personalised=bool(walk))
    assert shown.order.tolist() == ALL[1:].tolist()


def test_a_like_fades_in_days_and_a_dislike_in_months():
    marked = reader_of("tennis").corpus.embeddings[:2]
    weights = Feedback(marked, np.array([True, False]), np.array([2, 30])).weights()
    assert weights.tolist() == [0.5, -0.5]


def test_feedback_moves_the_list_and_shown_scores_never_rise():
    liked = Feedback(reader_of("space").corpus.embeddings[:1], np.array([True]), np.zeros(1))
    shown = arrange(np.ones(len(ALL)), news().corpus.embeddings, ALL, ALL, liked)
    assert (SUBJECTS[shown.order[0]], shown.lifted_by[0]) == ("space", 0)
    assert (np.diff(shown.scores) <= 0).all()
