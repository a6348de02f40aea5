"""How much of its weight each read keeps, so that no site or binge speaks for the person."""

from collections.abc import Sequence

import numpy as np

from pria.language.analysis import Floats
from pria.profile.reads import Reads
from pria.profile.space import BLOCK, Space

# Past so many reads, a binge or a site counts only by the root of its size.
_BINGE_READS = 5
_SITE_READS = 10
_ONE_SUBJECT = 0.35


def balance(reads: Reads, sites: Sequence[str], space: Space) -> Floats:
    kept = _tapered(_binge_sizes(reads, space), _BINGE_READS)
    site_of = np.unique(np.array(sites, dtype=object), return_inverse=True)[1]
    site_sizes = np.bincount(site_of, kept).astype(float)
    balanced: Floats = kept * _tapered(site_sizes[site_of], _SITE_READS)
    return balanced


def _binge_sizes(reads: Reads, space: Space) -> Floats:
    """For each read, how many on its subject were browsed on its day."""
    sizes, points = np.ones(len(reads)), space.centred(reads.corpus.embeddings)
    for day in np.unique(reads.browsed_on[reads.were_browsed]):
        together = np.flatnonzero(reads.browsed_on == day)
        for start in range(0, len(together), BLOCK):
            block = together[start : start + BLOCK]
            sizes[block] = (points[block] @ points[together].T > _ONE_SUBJECT).sum(axis=1)
    return sizes


def _tapered(sizes: Floats, free: int) -> Floats:
    shares: Floats = np.sqrt(free / np.maximum(sizes, free))
    return shares
