"""Attack the user in one crowd and one service."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from attack_lab.arrays import Ints
from attack_lab.estimate import Estimate, flattened
from attack_lab.knn.attack import attack_alone, draw_aux, hauls_by_round
from attack_lab.knn.profiles import Profiles
from attack_lab.knn.service import Rules, Service
from attack_lab.knn.similarity import full_cosine
from attack_lab.me.crowd import Crowd
from attack_lab.me.reader import Reader

DRAWS = 20
ROUNDS = 5
SERVICES = {"A": Rules(full_cosine), "B": Rules()}
KNOWN_COUNTS = 1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30
KNOWN, NEVER = 0, 10**6
_SINGLING_DRAWS = 50


@dataclass(frozen=True)
class Outcome:
    figures: dict[str, float]
    """Means over the draws."""
    typical_wrong: int
    typical_rounds: Ints
    """When the middle draw found each of the user's articles: KNOWN, a round, or NEVER."""

    @property
    def typical_recovered(self) -> Ints:
        return np.flatnonzero(~np.isin(self.typical_rounds, (KNOWN, NEVER)))


class Trial:
    def __init__(self, crowd: Crowd, reader: Reader, rules: Rules) -> None:
        self._own_items, self._reader = crowd.own_items, reader
        self._service = Service(crowd.with_reader(reader.ratings), rules)

    def attack(self, percent: int, rng: np.random.Generator) -> Outcome:
        """A brief attack, by someone who knows a share of the user's reading."""
        copies = self._service.members.take(np.zeros(DRAWS, np.int64))
        return self._outcome(draw_aux(copies, percent, rng), ROUNDS, rng)

    def pursue(self, count: int, rng: np.random.Generator) -> Outcome:
        """An attack from a few articles, for as many rounds as the whole history would take."""
        rounds = -(-len(self._own_items) // self._service.rules.recommendations)
        return self._outcome(self._shared(np.full(DRAWS, count), rng), rounds, rng)

    def singling_out(self, rng: np.random.Generator) -> dict[int, Estimate]:
        """By articles known, the chance that the user is a Sybil's only real neighbour."""
        counts = [count for count in KNOWN_COUNTS if 2 * count <= len(self._own_items)]
        known = self._shared(np.repeat(counts, _SINGLING_DRAWS), rng)
        haul = attack_alone(self._service, np.zeros(len(known), np.int64), known, rng)
        ideal = haul.scores(self._service.members)["ideal"].reshape(len(counts), -1)
        return {count: Estimate.of(row, 0, 1) for count, row in zip(counts, ideal, strict=True)}

    def _shared(self, counts: Ints, rng: np.random.Generator) -> Profiles:
        """Links that the user might pass on: a sensitive one only once the rest have run out."""
        order = np.argsort(rng.random((len(counts), len(self._own_items))) + self._reader.sensitive)
        rows, places = np.nonzero(np.arange(order.shape[1]) < counts[:, None])
        chosen, shape = order[rows, places], (len(counts), self._service.members.item_count)
        return Profiles.of(rows, self._own_items[chosen], self._reader.ratings[chosen], shape)

    def _outcome(self, known: Profiles, rounds: int, rng: np.random.Generator) -> Outcome:
        """Any article that the user opened counts as found, whatever its rating."""
        everyone, targets = self._service.members, np.zeros(DRAWS, np.int64)
        own = np.arange(DRAWS)[:, None], self._own_items
        found_in = np.where(known.holds(*own), KNOWN, NEVER)
        hauls = islice(hauls_by_round(self._service, targets, known, rng), rounds)
        for number, haul in enumerate(hauls, start=1):
            found_in[haul.guesses.holds(*own) & (found_in == NEVER)] = number
        luck = attack_alone(self._service, targets, known, rng, rounds=rounds, target_absent=True)
        scores, control = haul.scores(everyone), luck.scores(everyone)
        first_secret = found_in[:, self._reader.sensitive].min(axis=1, initial=NEVER)
        typical = np.lexsort((-first_secret, scores["hits"]))[(DRAWS - 1) // 2]
        figures = flattened(
            {
                "recovered": Estimate.of(scores["hits"], 0),
                "guesses": Estimate.of(scores["yield"], 0),
                "accuracy": Estimate.of(scores["accuracy"], 0, 1),
                "recovered_without_you": Estimate.of(control["hits"], 0),
                "accuracy_without_you": Estimate.of(control["accuracy"], 0, 1),
            }
        )
        wrong = int(scores["yield"][typical] - scores["hits"][typical])
        return Outcome({"known": int(known.sizes[0]), **figures}, wrong, found_in[typical])
