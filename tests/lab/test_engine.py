"""The vectorised engine against its definition, written out as loops."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attack_lab.knn.attack import attack_alone, attack_together, aux_sizes, draw_aux
from attack_lab.knn.neighbours import NOBODY, choose
from attack_lab.knn.service import Rules, Service, count_counterparts
from attack_lab.knn.similarity import corated_cosine, full_cosine, jaccard, pearson
from tests.support.ratings import as_dicts, profiles_of

ITEMS = 9
tables = st.lists(
    st.dictionaries(st.integers(0, ITEMS - 1), st.integers(-2, 5), max_size=ITEMS),
    min_size=1,
    max_size=9,
)


def cosine(xy, xx, yy):
    return math.sqrt(Fraction(xy * xy) / (xx * yy)) if xy > 0 else 0


def dot(a, b, items):
    return sum(a[item] * b[item] for item in items)


def by_definition(measure, x, y):
    shared = x.keys() & y.keys()
    if not shared:
        return 0
    if measure is jaccard:
        return len(shared) / len(x.keys() | y.keys())
    if measure is full_cosine:
        return cosine(dot(x, y, shared), dot(x, x, x), dot(y, y, y))
    if measure is pearson:
        x, y = (
            {
                item: side[item] - Fraction(sum(side[i] for i in shared), len(shared))
                for item in shared
            }
            for side in (x, y)
        )
    return cosine(dot(x, y, shared), dot(x, x, shared), dot(y, y, shared))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    tables,
    st.sampled_from([corated_cosine, full_cosine, jaccard, pearson]),
    st.sampled_from([1, 2]),
    st.sampled_from([1.0, 0.5]),
)
@pytest.mark.slow
def test_answers_follow_the_definition(users, measure, min_raters, threshold):
    rules = Rules(measure, 3, 2, min_raters, threshold, random_ties=False)
    service = Service(profiles_of(users, ITEMS), rules)
    answers = service.ask_as_members(np.arange(len(users)), 1, np.random.default_rng(0))

    for me, mine in enumerate(users):
        alike = {n: by_definition(measure, mine, theirs) for n, theirs in enumerate(users)}
        others = [n for n in alike if n != me and alike[n] > 0]
        nearest = sorted(sorted(others, key=lambda n: -min(alike[n], threshold))[:3])
        assert [n for n in answers.neighbours[me, 0] if n != NOBODY] == nearest

        raters = {i: [n for n in nearest if i in users[n]] for i in set(range(ITEMS)) - mine.keys()}
        expected = {
            item: sum(alike[n] * users[n][item] for n in group) / sum(alike[n] for n in group)
            for item, group in raters.items()
            if len(group) >= min_raters
        }
        items = [item for item in answers.items[me, 0] if item >= 0]
        best = pytest.approx(sorted(expected.values(), reverse=True)[:2], abs=1e-5)
        assert len(set(items)) == len(items)
        assert [expected[item] for item in items] == best
        assert list(answers.estimates[me, 0, : len(items)]) == best


def test_random_ties_are_uniform_and_each_copy_draws_for_itself():
    scores = np.array([[0.5, 0.9, 0.5, 0.1, 0.5, 0.5, 0.0]])
    chosen = choose(scores, 3, 6000, np.random.default_rng(0))[0]

    counts = Counter(tuple(sorted(columns)) for columns in chosen.tolist())
    assert set(counts) == {(0, 1, 2), (0, 1, 4), (0, 1, 5), (1, 2, 4), (1, 2, 5), (1, 4, 5)}
    assert all(900 < count < 1100 for count in counts.values())


def test_counterparts_stay_exact_where_32_bit_sums_would_not():
    base = {item: 30_001 + item for item in range(50)}
    users = [base, {item: 3 * r for item, r in base.items()}, base | {0: 30_002}]
    assert count_counterparts(Service(profiles_of(users, 50))).tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("size", "percent", "known"), [(25, 10, 3), (24, 10, 2), (5, 90, 4), (3, 10, 1), (1, 50, 0)]
)
def test_aux_is_rounded_half_up_and_leaves_something_to_find(size, percent, known):
    assert aux_sizes(np.array([size]), percent).tolist() == [known]


def test_aux_is_a_uniform_draw_of_true_ratings():
    target = {item: item % 5 + 1 for item in range(10)}
    known = draw_aux(profiles_of([target] * 2000, 10), 30, np.random.default_rng(0))

    assert all(len(aux) == 3 and aux.items() <= target.items() for aux in as_dicts(known))
    assert np.bincount(known.items) == pytest.approx([600] * 10, rel=0.12)


class TestOnAnExposedTarget:
    target = {0: 1, 1: 5} | dict.fromkeys(range(2, 12), 4) | {12: 5, 13: 2}
    everyone = profiles_of([target, {0: 5, 1: 1, 20: 5}], 21)
    known = profiles_of([{0: 1, 1: 5}], 21)

    def attack(self, rules=None, **options):
        service, rng = Service(self.everyone, rules or Rules()), np.random.default_rng(0)
        return attack_alone(service, np.array([0]), self.known, rng, **options)

    def test_the_neighbourhood_is_ideal_and_every_guess_right(self):
        scores = self.attack().scores(self.everyone)
        expected = {"ideal": 1, "target_in": 1, "yield": 5, "accuracy": 1, "hits": 5}
        assert {name: value[0] for name, value in scores.items()} == expected

    def test_adaptive_sybils_recover_the_whole_profile(self):
        [guesses] = as_dicts(self.attack(rounds=4).guesses)
        assert guesses | {0: 1, 1: 5} == self.target

    def test_without_the_target_only_others_items_come_back(self):
        assert as_dicts(self.attack(target_absent=True).guesses) == [{20: 5}]

    def test_two_raters_stop_the_plain_attack_but_not_bait(self):
        rules, bait = Rules(min_raters=2), profiles_of([{12: 1, 15: 1}], 21)
        assert as_dicts(self.attack(rules).guesses) == [{}]
        assert as_dicts(self.attack(rules, bait=bait).guesses) == [{12: 3}]

    def test_another_team_crowds_the_neighbourhood(self):
        teams, rng = profiles_of([{0: 1, 1: 5}, {0: 5}], 21), np.random.default_rng(0)
        haul = attack_together(Service(self.everyone), np.array([0, 1]), teams, 1, rng)
        assert haul.scores(self.everyone)["ideal"].tolist() == [0]
