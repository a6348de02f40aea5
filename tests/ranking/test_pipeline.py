import numpy as np
import pytest

from pria.clock import DAY
from pria.ranking.appraisal import NO_APPRAISALS, Appraisals, appraise
from pria.ranking.pipeline import NO_FEEDBACK, Feedback, Stories, arrange, weigh
from pria.ranking.walk import Walk
from tests.support.analysed import SUBJECTS, invented, news, pool_of, reader_of

ALL = np.arange(len(SUBJECTS))


def twins(read_sites=(), **facts):
    """The scores of two stories with one text, which differ only in these facts."""
    pool, stories = pool_of(news().corpus), Stories.undated(np.zeros(2, int))._replace(**facts)
    appraisals = appraise(Walk.of(reader_of("tennis"), None, pool.sample), pool, pool.ids)
    return weigh(stories, appraisals, read_sites).scores


def days(*numbers):
    return np.array(numbers) * DAY


def test_a_story_loses_half_its_score_in_three_days():
    old, new = twins(published=days(97, 100), first_seen=days(97, 100))
    assert old / new == pytest.approx(0.5)


def test_an_old_item_counts_as_a_day_old_when_first_seen():
    from_last_month, from_yesterday = twins(published=days(70, 99), first_seen=days(100, 99))
    assert from_last_month == pytest.approx(from_yesterday)


def test_many_outlets_and_a_much_read_site_each_lift_a_story_a_little():
    for lifted, plain in (
        twins(outlets=np.array([100, 1])),
        twins(sites=["read.example", "other.example"], read_sites=["read.example"] * 900),
    ):
        assert 1.1 < lifted / plain <= 1.25


def test_with_no_reads_the_pool_keeps_its_order_and_nothing_is_a_pick():
    scores, _, is_pick = weigh(Stories.undated(ALL), NO_APPRAISALS)
    shown = arrange(scores, news().corpus.embeddings, ALL, ALL[1:], personalised=False)
    assert shown.order.tolist() == ALL[1:].tolist()
    assert not is_pick.any()


def test_a_like_fades_in_days_and_a_dislike_in_months():
    marked = reader_of("tennis").corpus.embeddings[:2]
    weights = Feedback(marked, np.array([True, False]), np.array([2, 30])).weights()
    assert weights.tolist() == [0.5, -0.5]


def test_feedback_moves_the_list_and_shown_scores_never_rise():
    liked = Feedback(reader_of("space").corpus.embeddings[:1], np.array([True]), np.zeros(1))
    shown = arrange(np.ones(len(ALL)), news().corpus.embeddings, ALL, ALL, liked)
    assert (SUBJECTS[shown.order[0]], shown.lifted_by[0]) == ("space", 0)
    assert (np.diff(shown.scores) <= 0).all()


def test_picks_come_first_however_high_the_rest_score():
    is_pick = SUBJECTS == "space"
    shown = arrange(np.where(is_pick, 1, 9), news().corpus.embeddings, ALL, ALL, is_pick=is_pick)
    assert set(SUBJECTS[shown.order[:4]]) == {"space"}
    assert shown.is_pick.tolist() == [True] * 4 + [False] * 12


def main_and_lesser(lesser_share):
    """The stories' subjects and appraisals: 200 picks on one, 5 poorer ones on another."""
    subjects = np.r_[np.zeros(200, int), np.ones(5, int), np.arange(300) % 30 + 2]
    scores, stories = np.where(subjects == 0, 2, 1.4), np.arange(len(subjects))
    shares = np.r_[1 - lesser_share, lesser_share, np.zeros(30)][subjects]
    return subjects, Appraisals(
        stories, scores, np.ones(len(stories)), subjects < 2, subjects, shares, 0 * shares
    )


def subjects_shown(subjects, appraisals, feedback=NO_FEEDBACK, **facts):
    ids = appraisals.ids
    _, merits, is_pick = weigh(Stories.undated(ids)._replace(**facts), appraisals)
    shown = arrange(merits, invented(subjects).embeddings, ids, ids, feedback, is_pick=is_pick)
    return subjects[shown.order]


def test_a_lesser_interest_gets_places_though_the_main_one_has_most_of_the_picks():
    assert set(subjects_shown(*main_and_lesser(0.1))[:8]) == {0, 1}


def test_the_last_weeks_reading_gets_places_though_it_fits_no_one_subject():
    subjects, appraisals = main_and_lesser(0)
    appraisals = appraisals._replace(is_pick=subjects < 12)
    recent = appraisals._replace(week_shares=np.where(subjects > 0, 0.4, 0))
    before, after = (
        (subjects_shown(subjects, each)[:10] > 0).sum() for each in (appraisals, recent)
    )
    assert before + 2 <= after <= 7


def test_a_stray_read_gives_its_subject_no_place():
    assert set(subjects_shown(*main_and_lesser(0.02))[:8]) == {0}


def test_a_dislike_or_age_takes_a_lesser_interests_places_away():
    subjects, appraisals = main_and_lesser(0.1)
    marked = invented(subjects).embeddings[subjects == 1]
    disliked = Feedback(marked, np.zeros(5, dtype=bool), np.zeros(5))
    times = np.where(subjects == 1, 0, 7 * DAY)
    assert 1 not in subjects_shown(subjects, appraisals, disliked)[:20]
    assert 1 not in subjects_shown(subjects, appraisals, published=times, first_seen=times)[:20]
