"""Give each subject places among the picks by its share of the reading.

Scores alone would not: every story of a narrow interest can outscore the best of a broad one.
"""

import numpy as np

from pria.language.analysis import Flags, Floats, Indices

# One card of twenty.
_LEAST_SHARE = 0.05


def lifted_to_shares(merits: Floats, is_pick: Flags, subjects: Indices, shares: Floats) -> Floats:
    """A subject with a fifth of the reading has picks as good as the 5th, the 10th and so on.

    Each array has an entry for each story. Only picks gain, and nothing loses.
    """
    picks = np.flatnonzero(is_pick)
    picks = picks[np.argsort(-merits[picks], kind="stable")]
    claimants, lifted = picks[shares[picks] >= _LEAST_SHARE], merits.copy()
    for subject in np.unique(subjects[claimants]):
        own = claimants[subjects[claimants] == subject]
        places = np.rint(np.arange(1, len(own) + 1) / shares[own]).astype(int)
        lifted[own] = np.maximum(merits[own], merits[picks[np.minimum(places, len(picks)) - 1]])
    return lifted
