from dataclasses import replace

import numpy as np
import pytest

from pria.profile.graph import RARE_ENTITY_DAYS, Graph
from pria.profile.nightly import DECAY_DAYS, HEAVY_DAY, MAX_PAGES, MIN_PAGES, rebuild
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED
from pria.ranking.candidates import Candidates
from pria.ranking.spread import spread
from pria.ranking.walk import Walk
from tests.support.analysed import invented, rebuilt_from

NEWS_SUBJECTS = np.arange(400) % 20
POOL = Candidates(invented(NEWS_SUBJECTS, seed=1))


def history(subjects, days):
    return Reads.plain(invented(subjects), np.linspace(days, 0, len(subjects)))


def test_the_core_is_where_reading_gathers_and_it_gains_seed_weight():
    reads = history([0] * 30 + list(range(1, 21)), days=20)
    rebuilt = rebuilt_from(reads, POOL)
    assert rebuilt.core.sum() == 10
    assert rebuilt.core[:30].sum() >= 9
    seeds = rebuilt.applied_to(reads).seeds(SHIPPED)
    assert seeds.sum() == pytest.approx(1)
    assert (seeds > reads.seeds(SHIPPED)).tolist() == rebuilt.core.tolist()


def test_a_heavy_day_is_sampled_and_its_likes_survive():
    ages = np.r_[np.full(600, 3.5), np.zeros(10)]
    reads = Reads.plain(invented(np.arange(610) % 5), ages)
    reads.weights[:20] = 30
    keep = rebuilt_from(reads, POOL).keep
    assert keep[:600].sum() == HEAVY_DAY
    assert keep[:20].all() and keep[600:].all()


def test_the_graph_is_bounded_and_keeps_the_newest():
    keep = rebuilt_from(history(np.arange(MAX_PAGES + 500) % 9, days=80), POOL).keep
    assert keep.sum() == MAX_PAGES
    assert keep[-200:].all() and keep[:200].mean() < 0.5


@pytest.mark.slow
def test_an_import_of_one_day_counts_in_full_and_pushes_out_no_history():
    ages = np.r_[np.linspace(20, 1, 500), np.zeros(3000)]
    reads = Reads.plain(invented(np.arange(3500) % 9), ages)
    reads.browsed_on[500:] = np.nan
    assert rebuilt_from(reads, POOL).keep.all()


def test_one_visit_stamped_years_ahead_decays_nothing():
    reads = history(np.arange(700) % 4, days=50)
    reads.age_days[:-1] += 3000
    assert rebuilt_from(reads, POOL).keep.all()


def test_stale_reads_decay_and_take_their_words_along():
    reads = history([0] * 400 + [1] * 800, days=450)
    rebuilt = rebuilt_from(reads, POOL)
    assert rebuilt.keep[reads.age_days <= DECAY_DAYS].all()
    assert not rebuilt.keep[:400].any()
    assert rebuilt.keep.sum() >= MIN_PAGES
    assert {word[:2] for word in rebuilt.topics.vocabulary} == {"s1"}


def test_a_light_reader_and_a_long_absence_lose_nothing():
    assert rebuilt_from(history(np.arange(80) % 4, days=900), POOL).keep.all()
    reads = history(np.arange(700) % 4, days=60)
    assert rebuilt_from(replace(reads, age_days=reads.age_days + 400), POOL).keep.all()


def test_an_entity_mentioned_once_is_dropped_with_age():
    reads = Reads.plain(invented([0] * 6), np.array([RARE_ENTITY_DAYS + 1] * 3 + [0, 20, 40]))
    names = ["Oslo", "Federer", "Roger Federer", "Lima"]
    reads.corpus.entities[:] = [*({name: 1} for name in names), {}, {}]
    assert Graph.of(reads, None, POOL.space, SHIPPED).entities.names == ["Roger Federer", "Lima"]


def test_topics_learn_only_from_new_reads_but_start_afresh_when_missing():
    reads, nothing_new = history([0] * 30, days=5), np.zeros(30, dtype=bool)
    first = rebuild(reads, nothing_new, None, POOL.space).topics
    assert first.counts.sum() == pytest.approx(30 * 5, rel=0.05)
    again = rebuild(reads, nothing_new, first, POOL.space).topics
    assert np.array_equal(again.counts, first.counts)


def test_a_new_interest_shows_within_a_week_after_a_year_of_another():
    reads = history([0] * 365 * 4 + [1] * 7 * 4, days=372)
    rebuilt = rebuilt_from(reads, POOL)
    scores = Walk.of(rebuilt.applied_to(reads), rebuilt.topics, POOL).scores(POOL)
    digest = NEWS_SUBJECTS[spread(scores, POOL.corpus.embeddings, np.arange(len(POOL)))]
    assert set(digest[:10]) == {0, 1}
    assert 0.35 < reads.seeds(SHIPPED)[-7 * 4 :].sum() < 0.5


def test_reads_fade_only_once_enough_newer_ones_have_come():
    light, heavy = (history([0] * count, days=300).freshness(SHIPPED) for count in (100, 1000))
    assert light[0] == 1
    assert heavy[0] < 0.05


def test_one_stray_read_after_a_pause_does_not_take_over():
    reads = Reads.plain(invented([0] * 100 + [1]), np.r_[np.full(100, 14.0), 0])
    assert reads.seeds(SHIPPED)[-1] < 0.05
