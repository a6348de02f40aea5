"""The nightly rebuild: update the topics, find the core, and let stale reads go."""

from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from pria.language.analysis import Flags, Floats, Indices
from pria.language.topics import Topics
from pria.profile.graph import Graph
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED, Recipe
from pria.profile.space import Space

MAX_PAGES = 2000
MAX_UNBROWSED = 3000
"""Bookmarks and likes have room of their own, so that an import pushes out no history."""
MIN_PAGES = 500
"""Decay stops here, so that a light reader keeps a long memory."""
HEAVY_DAY = 200
DECAY_DAYS = 90

_CORE_FRACTION = 0.2
# A rank below this fraction of the average is low.
_LOW_RANK = 0.5
_MAX_TOPIC_TEXTS = 1000


@dataclass(frozen=True)
class Rebuilt:
    topics: Topics
    core: Flags
    keep: Flags

    def applied_to(self, reads: Reads) -> Reads:
        return replace(reads, core=self.core).take(np.flatnonzero(self.keep))


def rebuild(
    reads: Reads, is_new: Flags, topics: Topics | None, space: Space, recipe: Recipe = SHIPPED
) -> Rebuilt:
    """Without `topics`, as after forgetting, they are learnt afresh from the reads given."""
    core, keep = np.zeros((2, len(reads)), dtype=bool)
    if not len(reads):
        return Rebuilt(Topics.blank(), core, keep)
    members = _admitted(reads, recipe)
    # Last night's core has no say in tonight's, or it would elect itself for ever.
    reads = replace(reads, core=np.zeros_like(core)).take(members)

    unlearnt = np.flatnonzero(is_new[members]) if topics else np.arange(len(reads))
    lesson = _highest(reads.seeds(recipe)[unlearnt], _MAX_TOPIC_TEXTS)
    topics = (topics or Topics.blank()).updated([reads.corpus.words[i] for i in unlearnt[lesson]])

    ranks, _ = Graph.of(reads, topics, space, recipe).ranks(reads.seeds(recipe), recipe.restart)
    stays = (reads.staleness <= DECAY_DAYS) | (ranks >= _LOW_RANK * ranks.mean())
    stays[_highest(ranks, MIN_PAGES)] = True
    keep[members[stays]] = True
    core[members[_highest(ranks, int(_CORE_FRACTION * stays.sum()))]] = True

    words = chain.from_iterable(reads.corpus.words[read] for read in np.flatnonzero(stays))
    return Rebuilt(topics.restricted_to(set(words)), core & keep, keep)


def _admitted(reads: Reads, recipe: Recipe) -> Indices:
    """The browsed reads, with only a sample of each heavy day, and the others, each to a limit."""
    # Weighted sampling: the lowest draws win, and a weighty read draws low.
    lots = np.random.default_rng(0).exponential(size=len(reads))
    browsed, others = np.flatnonzero(reads.were_browsed), np.flatnonzero(~reads.were_browsed)
    draws = lots / np.maximum(reads.weights, 1e-9)
    by_day = browsed[np.lexsort((draws[browsed], reads.browsed_on[browsed]))]
    days = reads.browsed_on[by_day]
    browsed = by_day[np.arange(len(days)) - np.searchsorted(days, days) < HEAVY_DAY]

    # A little chance, or the lighter kinds of page would all go before any of the others.
    merit = reads.seeds(recipe) / np.sqrt(lots)
    kinds = (browsed, MAX_PAGES), (others, MAX_UNBROWSED)
    return np.sort(np.concatenate([some[_highest(merit[some], most)] for some, most in kinds]))


def _highest(values: Floats, count: int) -> Indices:
    return np.argsort(-values, kind="stable")[:count]
