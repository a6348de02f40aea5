"""How much of the reading lies in a story's field, such as sport or business.

The walk follows wording too: "the best games of the year" leads to the best of anything.
"""

import numpy as np

from pria.language.analysis import Floats
from pria.ranking.candidates import Candidates
from pria.ranking.pool import Pool
from pria.ranking.walk import Walk

# A short history is drawn towards the news by this many reads.
_PRIOR_READS = 3
_LEAST, _MOST = 0.5, 2


def affinity(walk: Walk, pool: Pool, stories: Candidates) -> Floats:
    """Above 1 where the field takes more of the reading than of the news."""
    reads = walk.reads
    in_reads = reads.seeds(walk.graph.recipe) @ pool.fields_of(reads.corpus)
    lifts = (len(reads) * in_reads / pool.field_shares + _PRIOR_READS) / (len(reads) + _PRIOR_READS)
    affinities: Floats = np.clip(np.sqrt(pool.fields_of(stories.corpus) @ lifts), _LEAST, _MOST)
    return affinities
