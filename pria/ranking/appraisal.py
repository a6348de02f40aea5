"""What the walk makes of each story, kept from hour to hour so that work follows what is new."""

import io
from typing import NamedTuple

import numpy as np

from pria.language.analysis import Flags, Floats, Indices
from pria.ranking.affinity import affinity
from pria.ranking.candidates import Candidates
from pria.ranking.pool import SAMPLE_SIZE, Pool, sample_of
from pria.ranking.resemblance import resemblance
from pria.ranking.walk import Walk

SHORTLIST = 500
PROBE = 300

_ENOUGH_FOR_A_PICK = 0.75
# Stories that resemble nothing keep their order among themselves.
_LEAST_LIKENESS = 0.3
# In a short history, a subject gets this many reads by chance. They earn it no share.
_CHANCE_READS = 4
# The profile has moved once this share of the probe has gained or lost by this factor.
_MOVED_SHARE, _MOVED_FACTOR = 0.02, 1.3


class Appraisals(NamedTuple):
    ids: Indices
    """Of analyses, in order."""
    scores: Floats
    aptness: Floats
    """How well the story keeps to the fields that are read, and resembles some reads."""
    is_pick: Flags
    subjects: Indices
    """The listed subject that the story fits best."""
    shares: Floats
    """That subject's share of the seeds, less what chance would give it."""
    week_shares: Floats
    """The last week's share, for a story that it chiefly speaks for. Otherwise zero."""

    @classmethod
    def from_bytes(cls, packed: bytes) -> "Appraisals":
        stream = io.BytesIO(packed)
        return cls(*(np.load(stream) for _ in cls._fields))

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        for array in self:
            np.save(stream, array)
        return stream.getvalue()

    def of(self, ids: Indices) -> "Appraisals":
        rows = np.searchsorted(self.ids, ids)
        return Appraisals._make([ids, *(column[rows] for column in self[1:])])

    def filled_from(self, others: "Appraisals") -> "Appraisals":
        ids, first = np.unique(np.r_[self.ids, others.ids], return_index=True)
        columns = (
            np.r_[own, other][first] for own, other in zip(self[1:], others[1:], strict=True)
        )
        return Appraisals(ids, *columns)


_NONE, _NO_IDS = np.zeros(0, np.float32), np.zeros(0, np.intp)
NO_APPRAISALS = Appraisals(_NO_IDS, _NONE, _NONE, np.zeros(0, bool), _NO_IDS, _NONE, _NONE)


def appraise(walk: Walk, pool: Pool, ids: Indices) -> Appraisals:
    ids, appraisals = np.unique(ids), NO_APPRAISALS
    shares = _shares_of_subjects(walk, pool)
    for start in range(0, len(ids), SAMPLE_SIZE):
        block = ids[start : start + SAMPLE_SIZE]
        stories = pool.candidates(block)
        scores = walk.scores(stories).astype(np.float32)
        leaning, likeness = affinity(walk, pool, stories), resemblance(walk, stories)
        aptness = (leaning * np.maximum(likeness, _LEAST_LIKENESS)).astype(np.float32)
        is_pick = scores * leaning * likeness >= _ENOUGH_FOR_A_PICK
        subjects = pool.subjects_of(stories.corpus).argmax(axis=1)
        claims = subjects, shares[subjects], _week_shares(walk, stories)
        found = Appraisals(block, scores, aptness, is_pick, *claims)
        appraisals = appraisals.filled_from(found)
    return appraisals


def bring_up_to_date(walk: Walk, pool: Pool, earlier: Appraisals) -> Appraisals:
    """Appraise the new stories and the best, and the rest only if a probe of them has moved."""
    known = earlier.of(np.intersect1d(earlier.ids, pool.ids, assume_unique=True))
    if len(pool.ids) <= SAMPLE_SIZE or len(known.ids) < PROBE:
        return appraise(walk, pool, pool.ids)
    new = np.setdiff1d(pool.ids, known.ids, assume_unique=True)
    best, probe = known.ids[np.argsort(-known.scores)[:SHORTLIST]], sample_of(known.ids, PROBE)
    fresh = appraise(walk, pool, np.concatenate([new, best, probe]))
    changes = np.abs(np.log(fresh.of(probe).scores / known.of(probe).scores))
    if (changes > np.log(_MOVED_FACTOR)).mean() > _MOVED_SHARE:
        known = appraise(walk, pool, np.setdiff1d(pool.ids, fresh.ids, assume_unique=True))
    return fresh.filled_from(known)


def _shares_of_subjects(walk: Walk, pool: Pool) -> Floats:
    fits, seeds = pool.subjects_of(walk.reads.corpus), walk.reads.seeds(walk.graph.recipe)
    held = np.bincount(fits.argmax(axis=1), seeds, fits.shape[1])
    shares: Floats = np.maximum(held - _CHANCE_READS / len(seeds), 0).astype(np.float32)
    return shares


def _week_shares(walk: Walk, stories: Candidates) -> Floats:
    """A new interest can be too broad for any listed subject, but it is all in the last week."""
    recent, seeds = walk.reads.of_last_week, walk.reads.seeds(walk.graph.recipe)
    share = max(seeds[recent].sum() - _CHANCE_READS / len(seeds), 0)
    return np.where(walk.part_from(recent, stories) > 0.5, share, 0).astype(np.float32)
