"""The services and attacks that meet."""

from dataclasses import dataclass, replace

import numpy as np

from attack_lab.knn.profiles import Profiles
from attack_lab.knn.service import Rules
from attack_lab.knn.similarity import full_cosine, jaccard, pearson


@dataclass(frozen=True)
class Design:
    name: str
    about: str
    rules: Rules


@dataclass(frozen=True)
class Attack:
    name: str
    about: str
    rounds: int = 1
    knows_ratings: bool = True
    lays_bait: bool = False


DESIGNS = (
    Design("Co-rated cosine", "The paper's service: only shared items count.", Rules()),
    Design("Full cosine", "Items that only one of the two rated count too.", Rules(full_cosine)),
    Design("Jaccard", "The share of items in common, whatever the ratings.", Rules(jaccard)),
    Design("Pearson", "The correlation of the ratings of shared items.", Rules(pearson)),
    Design(
        "Two raters",
        "The paper's service, but two neighbours must have rated an item.",
        Rules(min_raters=2),
    ),
    Design(
        "Threshold",
        "The paper's service, with neighbours drawn at random from all who reach 0.95.",
        Rules(threshold=0.95),
    ),
    Design(
        "Full cosine, two raters",
        "Full cosine, and two neighbours must have rated an item.",
        Rules(full_cosine, min_raters=2),
    ),
    Design(
        "Full cosine, threshold",
        "Full cosine, with neighbours drawn at random from all who reach 0.25.",
        Rules(full_cosine, threshold=0.25),
    ),
)

ATTACKS = (
    Attack("One-shot", "The paper's attack: copy the known ratings and ask once."),
    Attack(
        "Adaptive",
        "Ask five times. After each answer, every Sybil adds all that the team was recommended, "
        "with the rating that the service predicted.",
        rounds=5,
    ),
    Attack(
        "Items only",
        "The attacker knows the items but not the ratings, and gives each its public average.",
        knows_ratings=False,
    ),
    Attack(
        "Bait",
        "One Sybil also gives popular items the lowest rating. Where two raters are required, "
        "such an item comes back only if a real neighbour has rated it too.",
        lays_bait=True,
    ),
)


def with_average_ratings(known: Profiles, everyone: Profiles) -> Profiles:
    totals = np.bincount(everyone.items, everyone.ratings)
    raters = np.bincount(everyone.items)
    averages = np.rint(totals[known.items] / raters[known.items]).astype(np.int32)
    return replace(known, ratings=averages)


def bait_for(known: Profiles, everyone: Profiles) -> Profiles:
    """The most rated items that are not known. No more than are known, so as to stay similar."""
    popular = np.argsort(-np.bincount(everyone.items), kind="stable")[: 2 * known.sizes.max()]
    unknown = ~known.holds(np.arange(len(known))[:, None], popular)
    rows, places = np.nonzero(unknown & (unknown.cumsum(axis=1) <= known.sizes[:, None]))
    lowest = np.full(len(rows), everyone.ratings.min())
    return Profiles.of(rows, popular[places], lowest, known.shape)
