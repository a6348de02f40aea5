"""The other readers of the simulated service, when they have to be made up.

Two shortcuts would rig the attack. If only the user read the user's articles, a copy of them
would match nobody else. If the service held only those articles, every guess would be right.
"""

from dataclasses import dataclass

import numpy as np

from attack_lab.arrays import Floats, Ints
from attack_lab.knn.attack import draw_aux
from attack_lab.knn.profiles import Profiles
from attack_lab.me.reader import Reader
from attack_lab.report.results import Row

USUAL = "Mixed interests"
TOPICS = 16
OWN_TOPICS = 6
STAR_SHARES = 0.05, 0.15, 0.35, 0.3, 0.15
_ARTICLES_PER_READ = 20
_LIGHT_READS = 8
_TWINS = 20


@dataclass(frozen=True)
class Crowd:
    name: str
    others: Profiles
    own_items: Ints
    """Which of the service's items each of the user's articles is."""

    def with_reader(self, ratings: Ints) -> Profiles:
        """Everyone in the service. The user is row 0."""
        rows, shape = np.zeros_like(self.own_items), (1, self.others.item_count)
        return Profiles.of(rows, self.own_items, ratings, shape).followed_by(self.others)

    def describe(self) -> Row:
        readers = np.bincount(self.others.items, minlength=self.others.item_count)
        return {
            "crowd": self.name,
            "readers": len(self.others),
            "articles": self.others.item_count,
            "median_reads": int(np.median(self.others.sizes)),
            "median_readers_of_yours": int(np.median(readers[self.own_items])),
        }


def generated_crowds(reader: Reader, rng: np.random.Generator) -> list[Crowd]:
    """The first is the usual one, and each of the rest differs from it in one way."""
    site = _Site(reader, rng)
    reads = len(reader.titles)
    usual = site.crowd(USUAL, 1_000, reads)
    return [
        usual,
        site.crowd("Small site", 100, reads),
        site.crowd("Large site", 5_000, reads),
        site.crowd("All share your interests", 1_000, reads, like_minded=True),
        site.crowd("Light readers", 1_000, _LIGHT_READS),
        site.crowd("Avid readers", 1_000, 4 * reads),
        _with_twins(usual, reader.ratings, rng),
    ]


def rated(rows: Ints, items: Ints, shape: tuple[int, int], rng: np.random.Generator) -> Profiles:
    """Stars for bare reads. Readers half agree: each article has an appeal of its own."""
    enjoyment = rng.normal(size=shape[1])[items] + rng.normal(size=len(items))
    steps = np.quantile(enjoyment, np.cumsum(STAR_SHARES[:-1]))
    return Profiles.of(rows, items, 1 + np.searchsorted(steps, enjoyment), shape)


def weighted_sample(log_weights: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Without replacement, by Gumbel's trick."""
    return np.argpartition(log_weights + rng.gumbel(size=len(log_weights)), -count)[-count:]


class _Site:
    """Articles in equal topics, a few of them popular. The user picks as any reader does."""

    def __init__(self, reader: Reader, rng: np.random.Generator) -> None:
        self._rng = rng
        topics = _topics_of(reader.meanings, rng)
        counts = np.bincount(topics, minlength=TOPICS)
        size = _ARTICLES_PER_READ * len(topics) // TOPICS
        self._popularity = rng.normal(size=(TOPICS, size))
        self._own_taste = counts / counts.sum()
        self._own_items = np.empty(len(topics), np.int64)
        for topic in np.unique(topics):
            places = weighted_sample(self._popularity[topic], counts[topic], rng)
            self._own_items[topics == topic] = topic * size + rng.permutation(places)

    def crowd(self, name: str, readers: int, reads: int, like_minded: bool = False) -> Crowd:
        rng, articles = self._rng, self._popularity.size
        tastes = rng.dirichlet(
            30 * self._own_taste + 0.01 if like_minded else [0.3] * TOPICS, readers
        )
        sizes = np.clip(rng.lognormal(np.log(reads), 0.7, readers), 2, articles // 4).astype(int)
        picks = [
            weighted_sample((self._popularity + np.log(taste + 1e-9)[:, None]).ravel(), size, rng)
            for taste, size in zip(tastes, sizes, strict=True)
        ]
        # No article is the user's alone: that would be a fingerprint of our own making.
        unread = np.setdiff1d(self._own_items, np.concatenate(picks))
        rows = np.append(np.repeat(np.arange(readers), sizes), rng.choice(readers, len(unread)))
        others = rated(rows, np.concatenate([*picks, unread]), (readers, articles), rng)
        return Crowd(name, others, self._own_items)


def _with_twins(usual: Crowd, ratings: Ints, rng: np.random.Generator) -> Crowd:
    """The best cover: readers with 80% of the user's list, and a fifth of another reader's."""
    everyone = usual.with_reader(ratings)
    copied = draw_aux(everyone.take(np.zeros(_TWINS, np.int64)), 80, rng)
    extra = draw_aux(usual.others.take(np.arange(_TWINS)), 20, rng)
    twins = copied.joined_with(extra.keep(~np.isin(extra.items, usual.own_items)))
    return Crowd(f"{_TWINS} near twins of you", usual.others.followed_by(twins), usual.own_items)


def _topics_of(meanings: Floats, rng: np.random.Generator) -> Ints:
    """Spherical k-means, from a random deal."""
    centred = meanings - meanings.mean(axis=0)
    topics: Ints = rng.permutation(len(meanings)) % OWN_TOPICS
    for _ in range(20):
        centres = np.eye(OWN_TOPICS)[topics].T @ centred
        topics = (centred @ centres.T / (np.linalg.norm(centres, axis=1) + 1e-9)).argmax(axis=1)
    return topics
