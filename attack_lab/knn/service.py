"""A user-based KNN recommender that answers many accounts at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from attack_lab.arrays import Bools, Floats, Ints
from attack_lab.knn.estimates import Estimator, best_items, item_orders
from attack_lab.knn.neighbours import NOBODY, choose
from attack_lab.knn.profiles import Profiles
from attack_lab.knn.similarity import Overlap, Powers, Similarity, corated_cosine

TEAMMATE = -2
"""A neighbour that is another account with the asker's own profile."""

_BATCH = 64
_BATCH_CELLS = 2_000_000


@dataclass(frozen=True)
class Rules:
    """The defaults are the paper's."""

    similarity: Similarity = corated_cosine
    neighbours: int = 10
    recommendations: int = 5
    min_raters: int = 1
    threshold: float = 1.0
    """Everyone at least this similar is an equally good neighbour."""
    random_ties: bool = True


PAPER_RULES = Rules()


@dataclass(frozen=True)
class Answers:
    """Every array is indexed by asker, then by its account, then by place."""

    neighbours: Ints
    similarities: Floats
    items: Ints
    estimates: Floats


class Service:
    def __init__(
        self, members: Profiles, rules: Rules = PAPER_RULES, accounts: Ints | None = None
    ) -> None:
        """`accounts` says how many accounts hold each profile; one, unless given."""
        self.members = members
        self.rules = rules
        self._holders = np.repeat(np.arange(len(members)), 1 if accounts is None else accounts)
        self._powers = Powers(members)
        self._estimator = Estimator(members, rules.min_raters)

    def similarities(self, askers: Profiles) -> Floats:
        """To each member, and lastly to itself; 0 where two can never be neighbours."""
        return np.fmax(self.rules.similarity(Overlap(askers, self._powers)), 0)

    def batches(self, count: int) -> Iterator[Ints]:
        """Small enough to stay in the processor's cache, and to bound memory."""
        size = min(_BATCH, max(4, _BATCH_CELLS // max(len(self._holders), self.members.item_count)))
        return (np.arange(start, min(start + size, count)) for start in range(0, count, size))

    def ask_as_members(self, rows: Ints, copies: int, rng: np.random.Generator) -> Answers:
        """What the `copies` accounts of each of these members are told."""
        parts = []
        for batch in self.batches(len(rows)):
            askers = self.members.take(rows[batch])
            scores = self.similarities(askers).take(self._holders, axis=1)
            scores[np.arange(len(batch)), np.searchsorted(self._holders, rows[batch])] = 0
            parts.append(self._answer(askers, scores, self._holders, rows[batch], copies, rng))
        return _joined(parts)

    def ask_as_newcomers(
        self, teams: Profiles, copies: int, rng: np.random.Generator, hidden: Bools | None = None
    ) -> Answers:
        """What `copies` new accounts with each profile are told, each team being the only one.

        `hidden` has a row for each team, marking the members that are not in its service.
        """
        own = len(self.members)
        holders = np.concatenate([self._holders, np.full(copies - 1, own)])
        parts = []
        for batch in self.batches(len(teams)):
            askers = teams.take(batch)
            scores = self.similarities(askers)
            if hidden is not None:
                scores[:, :-1][hidden[batch]] = 0
            scores = scores.take(holders, axis=1)
            parts.append(self._answer(askers, scores, holders, np.array([own]), copies, rng))
        return _joined(parts)

    def _answer(
        self,
        askers: Profiles,
        scores: Floats,
        holders: Ints,
        own: Ints,
        copies: int,
        rng: np.random.Generator,
    ) -> Answers:
        """`scores` has a column for each account, and `holders` names each column's profile."""
        rules = self.rules
        ties = rng if rules.random_ties else None
        columns = choose(np.minimum(scores, rules.threshold), rules.neighbours, copies, ties)
        columns = np.sort(columns)
        weights = scores[np.arange(len(askers))[:, None, None], columns] * (columns != NOBODY)
        neighbours = np.append(holders, NOBODY)[columns]
        neighbours[neighbours == own[:, None, None]] = TEAMMATE

        # An account with the same neighbours as the one before it is told the same.
        fresh = np.ones(columns.shape[:2], bool)
        fresh[:, 1:] = (neighbours[:, 1:] != neighbours[:, :-1]).any(axis=2)
        items, estimates = best_items(
            self._estimator.estimate(neighbours[fresh], weights[fresh]),
            item_orders(askers, rng),
            np.nonzero(fresh)[0],
            rules.recommendations,
        )
        source = np.cumsum(fresh).reshape(fresh.shape) - 1
        return Answers(neighbours, weights, items[source], estimates[source])


def count_counterparts(service: Service) -> Ints:
    """For each member, the others whose similarity is exactly 1."""
    counts = []
    for batch in service.batches(len(service.members)):
        perfect = service.similarities(service.members.take(batch))[:, :-1] == 1
        perfect[np.arange(len(batch)), batch] = False
        counts.append(perfect.sum(axis=1))
    return np.concatenate(counts)


def _joined(parts: list[Answers]) -> Answers:
    columns = zip(*(vars(part).values() for part in parts), strict=True)
    return Answers(*(np.concatenate(column) for column in columns))
