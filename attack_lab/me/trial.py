"""Attack the user in one crowd and one service."""

from dataclasses import dataclass

import numpy as np

from attack_lab.arrays import Ints
from attack_lab.estimate import Estimate, flattened
from attack_lab.knn.attack import Haul, attack_alone, draw_aux
from attack_lab.knn.service import Rules, Service
from attack_lab.knn.similarity import full_cosine
from attack_lab.me.crowd import Crowd

DRAWS = 20
ROUNDS = 5
SERVICES = {"A": Rules(full_cosine), "B": Rules()}


@dataclass(frozen=True)
class Outcome:
    figures: dict[str, float]
    """Means over the draws."""
    typical_wrong: int
    typical_recovered: Ints
    """The user's articles that the middle draw found: neither the luckiest nor the least lucky."""


class Trial:
    def __init__(self, crowd: Crowd, ratings: Ints, rules: Rules) -> None:
        self._own_items = crowd.own_items
        self._service = Service(crowd.with_reader(ratings), rules)

    def attack(self, percent: int, rng: np.random.Generator) -> Outcome:
        """Any article that the user opened counts as found, whatever its rating."""
        everyone, targets = self._service.members, np.zeros(DRAWS, np.int64)
        known = draw_aux(everyone.take(targets), percent, rng)

        def run(absent: bool) -> Haul:
            return attack_alone(
                self._service, targets, known, rng, rounds=ROUNDS, target_absent=absent
            )

        haul = run(absent=False)
        scores, control = haul.scores(everyone), run(absent=True).scores(everyone)
        typical = haul.guesses.take(np.argsort(scores["hits"], kind="stable")[[(DRAWS - 1) // 2]])
        figures = flattened(
            {
                "recovered": Estimate.of(scores["hits"], 0),
                "guesses": Estimate.of(scores["yield"], 0),
                "accuracy": Estimate.of(scores["accuracy"], 0, 1),
                "recovered_without_you": Estimate.of(control["hits"], 0),
                "accuracy_without_you": Estimate.of(control["accuracy"], 0, 1),
            }
        )
        found = np.flatnonzero(np.isin(self._own_items, typical.items))
        figures = {"known": int(known.sizes[0]), **figures}
        return Outcome(figures, len(typical.items) - len(found), found)
