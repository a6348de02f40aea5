"""From a profile and a pool to the list as shown. The product and `pria eval` both run this.

The steps are `appraisal.appraise`, which walks the graph, then `weigh` and `arrange`. The last
two need NumPy alone, so that feedback can run again at once.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pria.clock import DAY
from pria.language.analysis import DIMENSIONS, Flags, Floats, Indices
from pria.profile.space import Space
from pria.ranking.shares import lifted_to_shares
from pria.ranking.spread import spread
from pria.ranking.steering import NO_MARK, steer

if TYPE_CHECKING:
    from pria.ranking.appraisal import Appraisals

_NEWS_HALF_LIFE_DAYS = 3
# A like soon fades here, because it has also become a seed of the walk.
_LIKE_HALF_LIFE_DAYS = 2
_DISLIKE_HALF_LIFE_DAYS = 30
# A site gains this much, and half of it once this many of its pages have been read.
_SITE_LIKING, _FAMILIAR_PAGES = 0.25, 5
_OUTLETS_POWER, _MANY_OUTLETS = 0.1, 8


class Stories(NamedTuple):
    """Each has an entry for each story. Times are in seconds."""

    analysis_ids: Indices
    published: Floats
    first_seen: Floats
    outlets: Indices
    sites: Sequence[str]

    @classmethod
    def undated(cls, analysis_ids: Indices) -> "Stories":
        """Stories of which nothing is known but their texts."""
        times = np.zeros(len(analysis_ids))
        return cls(analysis_ids, times, times, np.ones_like(analysis_ids), [""] * len(times))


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
    """How likely each story is to be read. Always above zero."""
    merits: Floats
    """What the list is arranged by: the score times the story's aptness, and any lift."""
    is_pick: Flags


class Arranged(NamedTuple):
    """Each has an entry for each place in the list."""

    order: Indices
    scores: Floats
    lifted_by: Indices
    """The row of the feedback that lifted the story, or NO_MARK."""
    is_pick: Flags


def weigh(stories: Stories, appraisals: "Appraisals", read_sites: Sequence[str] = ()) -> Scoring:
    """With no appraisals, as before any reading, the stories keep their order."""
    count = len(stories.analysis_ids)
    if not (count and len(appraisals.ids)):
        scores = np.linspace(1.5, 1, count)
        return Scoring(scores, scores, np.zeros(count, dtype=bool))
    found = appraisals.of(stories.analysis_ids)
    coverage = np.clip(stories.outlets, 1, _MANY_OUTLETS) ** _OUTLETS_POWER
    appeal = _freshness(stories) * coverage * _liking(stories.sites, read_sites)
    # Lifted before age counts, so that a quiet subject's old stories still fade.
    merits = found.scores * found.aptness
    merits = np.maximum(
        lifted_to_shares(merits, found.is_pick, found.subjects, found.shares),
        lifted_to_shares(merits, found.is_pick, np.zeros(count, int), found.week_shares),
    )
    return Scoring(found.scores * appeal, merits * appeal, found.is_pick)


def arrange(
    scores: Floats,
    embeddings: Floats,
    sources: Indices,
    running: Indices,
    feedback: Feedback = NO_FEEDBACK,
    *,
    is_pick: Flags | None = None,
    personalised: bool = True,
) -> Arranged:
    """Order the `running` stories. Of two that tie, the one named first stays first.

    Given `is_pick`, the picks and whatever a like lifts come first, spread among themselves.
    """
    scores, lifted_by = steer(scores, embeddings, feedback.embeddings, feedback.weights())
    picks = (
        np.zeros(len(scores), dtype=bool) if is_pick is None else is_pick | (lifted_by != NO_MARK)
    )

    # Seen from the picks alone, the reader's main subject would be no subject at all.
    space = Space.of(embeddings)

    def ordered(some: Indices) -> Indices:
        if personalised and len(some):
            return some[spread(scores[some], embeddings[some], sources[some], space)]
        return some[np.argsort(-scores[some], kind="stable")]

    order = np.r_[ordered(running[picks[running]]), ordered(running[~picks[running]])]
    # A story that made way for variety is shown with the score of the place that it got.
    return Arranged(order, np.minimum.accumulate(scores[order]), lifted_by[order], picks[order])


def _freshness(stories: Stories) -> Floats:
    # An old item counts as a day old when first seen, so that a monthly feed can surface.
    born = np.maximum(stories.published, stories.first_seen - DAY)
    freshness: Floats = 0.5 ** ((born.max() - born) / DAY / _NEWS_HALF_LIFE_DAYS)
    return np.maximum(freshness, 1e-9)


def _liking(sites: Sequence[str], read_sites: Sequence[str]) -> Floats:
    counts = Counter(read_sites)
    pages = np.array([counts.get(site, 0) for site in sites])
    liking: Floats = 1 + _SITE_LIKING * pages / (pages + _FAMILIAR_PAGES)
    return liking
