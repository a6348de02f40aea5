"""From a profile and a pool to the list as shown. The product and `pria eval` both run this.

`score` walks the graph. `arrange` needs NumPy alone, so feedback runs it again by itself.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pria.clock import DAY
from pria.language.analysis import DIMENSIONS, Flags, Floats, Indices
from pria.profile.recipe import SHIPPED, Recipe
from pria.ranking.spread import spread
from pria.ranking.steering import steer

if TYPE_CHECKING:
    from pria.language.topics import Topics
    from pria.profile.reads import Reads
    from pria.ranking.candidates import Candidates
    from pria.ranking.reasons import Walk

_NEWS_HALF_LIFE_DAYS = 3
# A like soon fades here, because it has also become a seed of the walk.
_LIKE_HALF_LIFE_DAYS = 2
_DISLIKE_HALF_LIFE_DAYS = 30


class Dates(NamedTuple):
    """Of each story, in seconds."""

    published: Floats
    first_seen: Floats

    def freshness(self) -> Floats:
        # An old item counts as a day old when first seen, so that a monthly feed can surface.
        born = np.maximum(self.published, self.first_seen - DAY)
        freshness: Floats = 0.5 ** ((born.max() - born) / DAY / _NEWS_HALF_LIFE_DAYS)
        return freshness


class Feedback(NamedTuple):
    """The stories that were liked or disliked."""

    embeddings: Floats
    liked: Flags
    age_days: Floats

    def weights(self) -> Floats:
        half_lives = np.where(self.liked, _LIKE_HALF_LIFE_DAYS, _DISLIKE_HALF_LIFE_DAYS)
        fading = 0.5 ** (np.maximum(self.age_days, 0) / half_lives)
        return np.where(self.liked, fading, -fading)


NO_FEEDBACK = Feedback(np.zeros((0, DIMENSIONS)), np.zeros(0, dtype=bool), np.zeros(0))


class Scoring(NamedTuple):
    scores: Floats
    """Always above zero."""
    walk: "Walk | None"
    """None with nothing to walk from or to. The scores then keep the pool's own order."""


class Arranged(NamedTuple):
    """Each has an entry for each place in the list."""

    order: Indices
    scores: Floats
    lifted_by: Indices
    """The row of the feedback that lifted the story, or NO_MARK."""


def score(
    reads: "Reads",
    topics: "Topics | None",
    pool: "Candidates",
    dates: Dates,
    recipe: Recipe = SHIPPED,
) -> Scoring:
    from pria.ranking.recommend import recommend

    if not (len(reads) and len(pool)):
        return Scoring(np.linspace(1.5, 1, len(pool)), None)
    walk = recommend(reads, topics, pool, recipe)
    return Scoring(walk.scores * dates.freshness(), walk)


def arrange(
    scores: Floats,
    embeddings: Floats,
    sources: Indices,
    running: Indices,
    feedback: Feedback = NO_FEEDBACK,
    *,
    personalised: bool = True,
) -> Arranged:
    """Order the `running` stories. Of two that tie, the one named first stays first."""
    scores, lifted_by = steer(scores, embeddings, feedback.embeddings, feedback.weights())
    if personalised and len(running):
        order = running[spread(scores[running], embeddings[running], sources[running])]
    else:
        order = running[np.argsort(-scores[running], kind="stable")]
    # A story that made way for variety is shown with the score of the place that it got.
    return Arranged(order, np.minimum.accumulate(scores[order]), lifted_by[order])
