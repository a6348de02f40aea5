import numpy as np
import pytest

from pria.profile.balance import balance
from pria.profile.reads import Reads
from pria.profile.space import Space
from tests.support.analysed import invented

SPACE = Space.of(invented(np.arange(400) % 20, seed=1).embeddings)


def own_sites(count):
    return [f"site{n}.example" for n in range(count)]


def test_a_site_with_most_of_the_pages_has_under_a_quarter_of_the_weight():
    reads = Reads.plain(invented(np.arange(1000) % 50), np.linspace(200, 0, 1000))
    weights = balance(reads, ["course.example"] * 700 + own_sites(300), SPACE)
    assert 0.1 < weights[:700].sum() / weights.sum() < 0.25
    assert (weights[700:] == 1).all()


@pytest.mark.parametrize(
    ("days", "worth"), [(np.zeros(80), 20), (np.arange(80), 80), (np.full(80, np.nan), 80)]
)
def test_a_binge_counts_for_less_than_a_habit_or_an_import(days, worth):
    reads = Reads.plain(invented([0]).take([0] * 80))
    reads.browsed_on[:] = days
    assert balance(reads, own_sites(80), SPACE).sum() == pytest.approx(worth)
