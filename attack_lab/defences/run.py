"""Measure what each service leaks to each attack, and how well it recommends."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from attack_lab.arrays import Ints
from attack_lab.defences.contenders import ATTACKS, DESIGNS, Attack, bait_for, with_average_ratings
from attack_lab.estimate import Estimate, flattened
from attack_lab.knn.attack import attack_alone, draw_aux
from attack_lab.knn.estimates import NOTHING
from attack_lab.knn.profiles import Profiles
from attack_lab.knn.service import PAPER_RULES, Rules, Service
from attack_lab.report.results import Results
from attack_lab.tables.reader import Table
from attack_lab.targets import at_most, attackable
from pria.progress import Progress

AUX_PERCENTS = 20, 50, 80
HEADLINE_AUX = 0.5
HIDDEN_PERCENT = 20
_MAX_JUDGES = 2_000
_STEP = "Attacking each service"


def run(table: Table, max_targets: int, seed: int, progress: Progress) -> Results:
    rng = np.random.default_rng(seed)
    users = attackable(table)
    targets = at_most(max_targets, users, rng)
    # Every service meets the same targets, the same known items and the same hidden ratings.
    known = {aux: draw_aux(table.profiles.take(targets), aux, rng) for aux in AUX_PERCENTS}
    trial = _QualityTrial(table, at_most(_MAX_JUDGES, users, rng), rng)
    quality, leaks = [], []
    for done, design in enumerate(DESIGNS):
        progress(_STEP, done, len(DESIGNS))
        quality.append({"service": design.name, **trial.of_service(design.rules, rng)})
        service = Service(table.profiles, design.rules)
        leaks += [
            {"service": design.name, "attack": attack.name, "aux": aux / 100}
            | _leak(table, service, attack, targets, known[aux], rng)
            for attack in ATTACKS
            for aux in AUX_PERCENTS
        ]
    progress(_STEP, len(DESIGNS), len(DESIGNS))
    data = {"seed": seed, **table.describe(), "targets": len(targets)} | {
        "most_popular_precision": trial.of_most_popular(),
        "quality": quality,
        "leaks": leaks,
    }
    return Results("defences", data, list(_summary(data)))


def _leak(
    table: Table,
    service: Service,
    attack: Attack,
    targets: Ints,
    known: Profiles,
    rng: np.random.Generator,
) -> dict[str, float]:
    """The leak is what the attacker gets right only because the target is in the service."""
    if not attack.knows_ratings:
        known = with_average_ratings(known, table.profiles)
    bait = bait_for(known, table.profiles) if attack.lays_bait else None
    run_attack = partial(
        attack_alone, service, targets, known, rng, rounds=attack.rounds, bait=bait
    )
    liked = table.liked(table.profiles)
    present, absent = run_attack().scores(liked), run_attack(target_absent=True).scores(liked)
    return flattened(
        {
            "leak": Estimate.of(present["accuracy"] - absent["accuracy"], -1, 1),
            "accuracy": Estimate.of(present["accuracy"], 0, 1),
            "accuracy_without_target": Estimate.of(absent["accuracy"], 0, 1),
            "hits": Estimate.of(present["hits"], 0),
            "yield": Estimate.of(present["yield"], 0),
            "target_in": Estimate.of(present["target_in"], 0, 1),
        }
    )


class _QualityTrial:
    """Hide some of everyone's ratings, and count the recommendations that find a liked one."""

    def __init__(self, table: Table, judges: Ints, rng: np.random.Generator) -> None:
        everyone = table.profiles
        hidden = draw_aux(everyone, HIDDEN_PERCENT, rng)
        self._shown = everyone.keep(~hidden.holds(everyone.rows, everyone.items))
        self._wanted = table.liked(hidden)
        self._likes = np.bincount(table.liked(self._shown).items, minlength=everyone.item_count)
        self._judges = judges

    def of_service(self, rules: Rules, rng: np.random.Generator) -> dict[str, float]:
        answers = Service(self._shown, rules).ask_as_members(self._judges, 1, rng)
        return flattened({"precision": self._precision(answers.items[:, 0])})

    def of_most_popular(self) -> float:
        """A yardstick that uses no neighbours at all."""
        count = PAPER_RULES.recommendations
        ranked = np.argsort(-self._likes, kind="stable")[: self._shown.sizes.max() + count]
        seen = self._shown.holds(self._judges[:, None], ranked)
        places = np.argsort(seen, axis=1, kind="stable")[:, :count]
        return self._precision(ranked[places]).mean

    def _precision(self, items: Ints) -> Estimate:
        right = self._wanted.holds(self._judges[:, None], items) & (items != NOTHING)
        return Estimate.of(right.sum(axis=1) / PAPER_RULES.recommendations, 0, 1)


def _summary(data: dict[str, Any]) -> Iterator[str]:
    yield f"{data['table']}: {data['targets']:,} targets, {HEADLINE_AUX:.0%} of each already known."
    yield "Leak: the attacker's accuracy, less what it would be if the target had never joined."
    yield "Quality: the share of an ordinary user's top five that they go on to like.\n"
    yield f"{'Service':<24}{'Quality':>8}" + "".join(f"{attack.name:>11}" for attack in ATTACKS)
    for quality in data["quality"]:
        leaks = (
            f"{row['leak']:>z11.0%}"
            for row in data["leaks"]
            if row["service"] == quality["service"] and row["aux"] == HEADLINE_AUX
        )
        yield f"{quality['service']:<24}{quality['precision']:>8.1%}" + "".join(leaks)
