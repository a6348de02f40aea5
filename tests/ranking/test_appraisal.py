from dataclasses import replace

import numpy as np
import pytest

from pria.profile.reads import Reads
from pria.ranking import appraisal, pool
from pria.ranking.appraisal import NO_APPRAISALS, Appraisals, appraise, bring_up_to_date
from pria.ranking.pool import Pool, sample_of
from pria.ranking.walk import Walk
from tests.support.analysed import (
    SUBJECTS,
    corpus_of,
    invented,
    news,
    pool_of,
    reader_of,
    subject_embeddings,
)

SAMPLE, SHORTLIST, PROBE = 400, 50, 100
STORY_SUBJECTS = np.random.default_rng(0).integers(20, size=2100)
STORIES = invented(STORY_SUBJECTS, seed=1)


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(pool, "SAMPLE_SIZE", SAMPLE)
    for name, value in {"SAMPLE_SIZE": SAMPLE, "SHORTLIST": SHORTLIST, "PROBE": PROBE}.items():
        monkeypatch.setattr(appraisal, name, value)


def hour(ids, subjects, earlier=NO_APPRAISALS):
    """The appraisals, and how many stories were loaded for them."""
    loaded = []
    stories = Pool(ids, lambda some: loaded.extend(some) or STORIES.take(some), subject_embeddings)
    walk = Walk.of(Reads.plain(invented(subjects * 20)), None, stories.sample)
    stored = Appraisals.from_bytes(earlier.to_bytes())
    return bring_up_to_date(walk, stories, stored), len(loaded)


def picks_for(reads):
    stories = pool_of(news().corpus)
    return appraise(Walk.of(reads, None, stories.sample), stories, stories.ids).is_pick


@pytest.mark.parametrize("size", [600, 2000])
def test_an_hour_loads_what_is_new_whatever_the_size_of_the_pool(small_limits, size):
    earlier, _ = hour(np.arange(size), [0, 1])
    ids = np.arange(30, size + 100)
    later, loaded = hour(ids, [0, 1], earlier)
    assert loaded <= 100 + SAMPLE + SHORTLIST + PROBE
    assert later.ids.tolist() == ids.tolist()
    assert np.corrcoef(later.scores, hour(ids, [0, 1])[0].scores)[0, 1] > 0.99


def test_once_the_profile_has_moved_the_whole_pool_is_appraised_again(small_limits):
    ids = np.arange(2000)
    later, _ = hour(ids, [0, 7], hour(ids, [0])[0])
    np.testing.assert_allclose(later.scores, hour(ids, [0, 7])[0].scores, rtol=1e-3)


def test_the_sample_is_even_and_changes_only_as_much_as_the_pool():
    before, after = sample_of(np.arange(10_000), 1000), sample_of(np.arange(100, 10_100), 1000)
    assert len(np.setdiff1d(after, before)) <= 15
    assert np.bincount(before // 1000) == pytest.approx(100, abs=3)


@pytest.mark.parametrize("subjects", [["tennis"], ["tennis", "space"]])
def test_picks_are_on_the_subjects_read(subjects):
    assert set(SUBJECTS[picks_for(reader_of(*subjects))]) == set(subjects)


def test_nothing_is_a_pick_when_nothing_resembles_the_reading():
    reads = Reads.plain(corpus_of(["Declensions of Latin nouns", "Knitting a cable sweater"]))
    assert not picks_for(reads).any()


def test_a_much_weakened_interest_gives_no_picks():
    reads = replace(reader_of("tennis", "space"), weights=np.repeat([1, 1 / 27], 5))
    assert set(SUBJECTS[picks_for(reads)]) == {"tennis"}


def test_aptness_leans_to_the_field_that_is_read():
    stories = pool_of(news().corpus)
    walk = Walk.of(reader_of("tennis"), None, stories.sample)
    aptness = appraise(walk, stories, stories.ids).aptness
    assert aptness[SUBJECTS == "tennis"].mean() > 1 > aptness[SUBJECTS == "money"].max()


def test_a_story_carries_its_subjects_share_of_the_seeds_less_what_chance_gives():
    stories = pool_of(news().corpus)
    read = [np.flatnonzero(subject == SUBJECTS)[0] for subject in ("tennis", "space", "money")]
    reads = Reads.plain(news().corpus.take(np.repeat(read, [76, 20, 4])))
    shares = appraise(Walk.of(reads, None, stories.sample), stories, stories.ids).shares
    assert shares[read] == pytest.approx([0.72, 0.16, 0], abs=1e-6)


def test_only_stories_that_the_last_week_speaks_for_carry_its_share():
    stories, both = pool_of(news().corpus), reader_of("tennis", "space").corpus
    reads = Reads.plain(both.take(np.repeat(np.arange(10), 10)), np.repeat([20.0, 1.0], 50))
    shares = appraise(Walk.of(reads, None, stories.sample), stories, stories.ids).week_shares
    assert shares[SUBJECTS == "space"] == pytest.approx(0.46)
    assert not shares[SUBJECTS == "tennis"].any()
