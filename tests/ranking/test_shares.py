import numpy as np
import pytest

from pria.ranking.shares import lifted_to_shares


def test_a_fifth_of_the_reading_earns_the_merit_of_every_fifth_pick():
    merits, subjects = np.arange(30.0, 0, -1), np.repeat([0, 1], [27, 3])
    lifted = lifted_to_shares(merits, merits > 0, subjects, np.where(subjects, 0.2, 0.8))
    assert lifted.tolist() == [*merits[:27], *merits[[4, 9, 14]]]


@pytest.mark.parametrize("seed", range(20))
def test_only_picks_gain_and_each_subject_keeps_its_order(seed):
    random = np.random.default_rng(seed)
    merits, subjects = random.lognormal(size=seed * 5), random.integers(6, size=seed * 5)
    is_pick, shares = random.random(seed * 5) < 0.5, random.dirichlet(np.ones(6))
    lifted = lifted_to_shares(merits, is_pick, subjects, shares[subjects])
    assert (lifted >= merits).all()
    assert (lifted == merits)[~is_pick].all()
    for subject in range(6):
        own = is_pick & (subjects == subject)
        assert (np.diff(lifted[own][np.argsort(merits[own])]) >= 0).all()
