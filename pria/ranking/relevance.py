"""How well each page answers a search, by its meaning and its words together."""

import numpy as np

from pria.language.analysis import Floats

# Small, because a word shared by chance must not bury a paraphrase.
_WORD_WEIGHT = 0.004
_SHORTLIST = 200
_NEIGHBOURS = 3
_NEIGHBOUR_WEIGHT = 0.3
# The mean of a few pages is those pages themselves, not what all pages have in common.
_PAGES_TO_TRUST_THE_MEAN = 100


def relevance(query: Floats, pages: Floats, word_scores: Floats) -> Floats:
    trust = len(pages) / (len(pages) + _PAGES_TO_TRUST_THE_MEAN)
    centre = pages.mean(axis=0) * trust
    query, pages = _unit(query - centre), _unit(pages - centre)
    scores: Floats = pages @ query
    if len(pages) > _SHORTLIST:
        # A title says little. Its nearest neighbours fill in what the page was about.
        best = np.argpartition(-scores, _SHORTLIST)[:_SHORTLIST]
        likeness = pages[best] @ pages.T
        likeness[np.arange(_SHORTLIST), best] = -1
        nearest = np.argpartition(likeness, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
        scores[best] = _unit(pages[best] + _NEIGHBOUR_WEIGHT * pages[nearest].mean(axis=1)) @ query
    return scores + _WORD_WEIGHT * word_scores


def _unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    unit: Floats = vectors / np.maximum(lengths, 1e-9)
    return unit
