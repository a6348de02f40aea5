"""The Sybil attack: accounts that copy what is known of a target, and read what comes back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from attack_lab.arrays import Bools, Floats, Ints
from attack_lab.knn.estimates import NOTHING
from attack_lab.knn.profiles import Profiles
from attack_lab.knn.service import TEAMMATE, Answers, Service

AUX_PERCENTS = tuple(range(10, 100, 10))
METRICS = "ideal", "target_in", "yield", "accuracy"

Scores = dict[str, Floats]
"""Each metric, for each team."""


@dataclass(frozen=True)
class Haul:
    """What came of an attack on each of `targets`."""

    targets: Ints
    first_answers: Answers
    guesses: Profiles
    """The distinct items recommended to each team, with their estimates rounded."""

    def right(self, truth: Profiles) -> Bools:
        """Which guesses are in the target's row of `truth`."""
        return truth.take(self.targets).holds(self.guesses.rows, self.guesses.items)

    def scores(self, truth: Profiles) -> Scores:
        neighbours = self.first_answers.neighbours
        target_in = (neighbours == self.targets[:, None, None]).any(axis=2)
        all_mates = (neighbours == TEAMMATE).sum(axis=2) == neighbours.shape[2] - 1
        hits = self.guesses.keep(self.right(truth)).sizes
        return {
            "ideal": (target_in & all_mates).mean(axis=1),
            "target_in": target_in.mean(axis=1),
            "yield": self.guesses.sizes.astype(float),
            "accuracy": hits / np.maximum(self.guesses.sizes, 1),
            "hits": hits.astype(float),
        }


def aux_sizes(sizes: Ints, percent: int) -> Ints:
    """Rounded half up; at least one item stays unknown, and one is known if there are two."""
    return np.minimum(np.maximum((sizes * percent + 50) // 100, 1), sizes - 1)


def draw_aux(targets: Profiles, percent: int, rng: np.random.Generator) -> Profiles:
    """A uniformly drawn share of each profile: what the attacker already knows."""
    return targets.keep(targets.random_ranks(rng) < aux_sizes(targets.sizes, percent)[targets.rows])


def attack_alone(
    service: Service,
    targets: Ints,
    known: Profiles,
    rng: np.random.Generator,
    *,
    rounds: int = 1,
    bait: Profiles | None = None,
    target_absent: bool = False,
) -> Haul:
    """The haul after so many rounds."""
    hauls = hauls_by_round(service, targets, known, rng, bait=bait, target_absent=target_absent)
    return next(islice(hauls, rounds - 1, None))


def hauls_by_round(
    service: Service,
    targets: Ints,
    known: Profiles,
    rng: np.random.Generator,
    *,
    bait: Profiles | None = None,
    target_absent: bool = False,
) -> Iterator[Haul]:
    """Attack each target as if nobody else were being attacked, for as long as the caller likes.

    After each round the Sybils add what they were recommended, rated as the service estimated it.
    With `bait`, one Sybil of each team does not ask, and holds those further items instead.
    `target_absent` is the control: what the same attacker gets if the target never joined.
    """
    sybils = service.rules.neighbours
    hidden = np.zeros((len(targets), len(service.members)), bool)
    hidden[np.arange(len(targets)), targets] = target_absent
    if bait is not None:
        service = Service(service.members.followed_by(known.joined_with(bait)), service.rules)
        sybils, hidden = sybils - 1, np.hstack([hidden, ~np.eye(len(targets), dtype=bool)])
    first = service.ask_as_newcomers(known, sybils, rng, hidden)
    guesses = _distinct(first, known.item_count)
    while True:
        yield Haul(targets, first, guesses)
        answers = service.ask_as_newcomers(known.joined_with(guesses), sybils, rng, hidden)
        guesses = guesses.joined_with(_distinct(answers, known.item_count))


def attack_together(
    service: Service, targets: Ints, known: Profiles, scored: int, rng: np.random.Generator
) -> Haul:
    """Attack all targets at once, so that teams meet each other. Follow the first `scored`."""
    members, sybils = service.members, service.rules.neighbours
    accounts = np.repeat([1, sybils], [len(members), len(known)])
    crowded = Service(members.followed_by(known), service.rules, accounts)
    answers = crowded.ask_as_members(len(members) + np.arange(scored), sybils, rng)
    return Haul(targets[:scored], answers, _distinct(answers, known.item_count))


def _distinct(answers: Answers, item_count: int) -> Profiles:
    given = answers.items != NOTHING
    cells = np.nonzero(given)[0] * item_count + answers.items[given]
    cells, first = np.unique(cells, return_index=True)
    ratings = np.rint(answers.estimates[given][first]).astype(np.int32)
    return Profiles.of(*np.divmod(cells, item_count), ratings, (len(given), item_count))
