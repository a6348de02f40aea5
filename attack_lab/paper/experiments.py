"""The paper's experiments."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from attack_lab.arrays import Ints
from attack_lab.estimate import Estimate, flattened
from attack_lab.knn.attack import (
    AUX_PERCENTS,
    METRICS,
    Haul,
    Scores,
    attack_alone,
    attack_together,
    draw_aux,
)
from attack_lab.knn.service import Service, count_counterparts
from attack_lab.report.results import Row
from attack_lab.tables.reader import Table
from attack_lab.targets import at_most, attackable
from pria.progress import Progress

DRAWS = 10
SWEEP_DRAWS = 3
ATTACKED_SHARES = 0.25, 0.5, 1.0
MAX_LONERS = 100
_BIN_STARTS = 0, 1, 2, 3, 5, 10, 20, 50, 100


class Experiments:
    def __init__(self, table: Table, seed: int, progress: Progress) -> None:
        self._profiles = table.profiles
        self._liked = table.liked(table.profiles)
        self._service = Service(table.profiles)
        self._rng = np.random.default_rng(seed)
        self._progress = progress
        self._users = attackable(table)

    def run(self, max_targets: int) -> dict[str, Any]:
        self._progress("Counting perfect counterparts", 0, 1)
        counterparts = count_counterparts(self._service)
        self._progress("Counting perfect counterparts", 1, 1)
        # Loners, the users without a counterpart, are few, and the paper is mostly about them.
        lonely = counterparts[self._users] == 0
        loners = at_most(MAX_LONERS, self._users[lonely], self._rng)
        targets = np.union1d(loners, at_most(max_targets, self._users, self._rng))
        isolated = _by_aux(self.sweep(loners, DRAWS, "Attacking users without a counterpart"))
        sweep = self.sweep(targets, SWEEP_DRAWS, "Attacking users one by one")
        crowded = counterparts[targets] >= 2
        ideal = np.array([scores["ideal"][crowded] for scores in sweep.values()])
        return {
            "users_without_counterpart": int((counterparts == 0).sum()),
            "targets": len(targets),
            "isolated_targets": len(loners),
            "counterparts": [
                {"counterparts": int(count), "users": int(users)}
                for count, users in zip(*np.unique(counterparts, return_counts=True), strict=True)
            ],
            "isolated": isolated,
            "by_counterparts": _by_counterparts(sweep, counterparts[targets]),
            "parallel": [
                {"attacked": share, **row}
                for share in ATTACKED_SHARES
                for row in _by_aux(self._parallel(loners, share))
            ],
            "log_n": self._log_n(targets),
            "ideal_with_two_counterparts": float(ideal.mean()) if ideal.size else None,
        }

    def sweep(self, targets: Ints, draws: int, step: str) -> dict[int, Scores]:
        """Each target, attacked alone, at each aux percentage."""
        profiles = self._profiles.take(targets)

        def attack(percent: int) -> Haul:
            known = draw_aux(profiles, percent, self._rng)
            return attack_alone(self._service, targets, known, self._rng)

        return self._repeat(attack, draws, step) if len(targets) else {}

    def _parallel(self, loners: Ints, share: float) -> dict[int, Scores]:
        rng, count = self._rng, math.ceil(share * len(self._users))
        scored, others = at_most(count, loners, rng), np.setdiff1d(self._users, loners)

        def attack(percent: int) -> Haul:
            targets = np.concatenate([scored, at_most(count - len(scored), others, rng)])
            known = draw_aux(self._profiles.take(targets), percent, rng)
            return attack_together(self._service, targets, known, len(scored), rng)

        step = f"Attacking {share:.0%} of users at once"
        return self._repeat(attack, DRAWS, step) if len(scored) else {}

    def _log_n(self, targets: Ints) -> Row:
        """The attack when only log₂ N items are known, N being the number of users."""
        items = max(1, math.ceil(math.log2(len(self._profiles))))
        profiles = self._profiles.take(targets)
        sizes = np.minimum(items, profiles.sizes - 1)
        known = profiles.keep(profiles.random_ranks(self._rng) < sizes[profiles.rows])
        scores = attack_alone(self._service, targets, known, self._rng).scores(self._liked)
        return {"known_items": items, **_summary(scores)}

    def _repeat(self, attack: Callable[[int], Haul], draws: int, step: str) -> dict[int, Scores]:
        results = {}
        for done, percent in enumerate(AUX_PERCENTS):
            self._progress(step, done, len(AUX_PERCENTS))
            runs = [attack(percent).scores(self._liked) for _ in range(draws)]
            results[percent] = {name: np.mean([run[name] for run in runs], 0) for name in METRICS}
        self._progress(step, len(AUX_PERCENTS), len(AUX_PERCENTS))
        return results


def _summary(scores: Scores, chosen: Any = slice(None)) -> dict[str, float]:
    return flattened(
        {
            name: Estimate.of(scores[name][chosen], 0, np.inf if name == "yield" else 1)
            for name in METRICS
        }
    )


def _by_aux(results: dict[int, Scores]) -> list[Row]:
    return [{"aux": percent / 100, **_summary(scores)} for percent, scores in results.items()]


def _by_counterparts(results: dict[int, Scores], counterparts: Ints) -> list[Row]:
    bins = np.searchsorted(_BIN_STARTS, counterparts, "right") - 1
    return [
        {"counterparts": name, "users": int((bins == place).sum()), "aux": percent / 100}
        | _summary(scores, bins == place)
        for place, name in enumerate(_bin_names())
        if place in bins
        for percent, scores in results.items()
    ]


def _bin_names() -> Iterable[str]:
    for start, end in pairwise(_BIN_STARTS):
        yield str(start) if end == start + 1 else f"{start}–{end - 1}"
    yield f"{_BIN_STARTS[-1]}+"
