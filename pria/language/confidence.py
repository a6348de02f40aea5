"""Whether a quote is sure enough to be given as an answer."""

import math

from pria.language.analysis import Flags, Floats

# Among a few pages every word is rare, so its rarity there says little.
_USUAL_RARITY, _PAGES_TO_TRUST_RARITY = 0.75, 100


def is_sure(score: float, cosine: float, rarity: Floats, is_held: Flags, pages: int) -> bool:
    """`score` is the answering model's. The arrays have a place for each word of the question.

    The model alone is taken in by the right kind of sentence on another subject. So the meaning
    and the words count too, by weights fitted to questions with and without their article.
    """
    share = float(rarity @ is_held) / max(float(rarity.sum()), 1e-9)
    rarest = float(rarity[is_held].max(initial=0)) / math.log((pages + 1) / 1.5)
    trust = pages / (pages + _PAGES_TO_TRUST_RARITY)
    rarest = trust * rarest + (1 - trust) * _USUAL_RARITY
    return 0.72 * score + 3.25 * cosine + 0.73 * share + 5.8 * rarest > 5.7
