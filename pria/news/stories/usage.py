"""How the news uses each word: how rare it is, and whether it is a name."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pria.news.stories.gist import Gist

# A small pool is treated as part of one this large, so that its words all count as rare.
_PRIOR_ARTICLES = 500
_IS_NAME = 0.55
# A name is a group's own if this share of its articles has it, and foreign to it below the second.
_AGREED, _MENTIONED = 0.4, 0.1
# "Peru" and "Peruvian" are one name.
_ROOT = 4


@dataclass(slots=True)
class Weighed:
    """A gist's words, ready to be compared."""

    gist: Gist
    words: dict[str, float]
    """Scaled so that the dot product of two is about the mean cosine of their articles."""
    frame: dict[str, float]
    """The words that are not names, at unit length: what kind of thing happened."""
    names: dict[str, float]
    """The names that its articles agree on, by root, and how sure each is."""
    roots: set[str]
    guesswork: float
    """How far the weights rest on the prior, and not on the pool."""


class Usage:
    def __init__(self, gists: Iterable[Gist]) -> None:
        self._articles = float(_PRIOR_ARTICLES)
        self._uses: Counter[str] = Counter()
        self._named: Counter[str] = Counter()
        self._plain: Counter[str] = Counter()
        self._recognised: Counter[str] = Counter()
        self._known: dict[str, tuple[float, float]] = {}
        for gist in gists:
            self._articles += gist.size
            if gist.size == 1:
                self._uses.update(gist.shares.keys())
            else:
                self._uses.update({s: math.ceil(n * gist.size) for s, n in gist.shares.items()})
            self._named.update(gist.named)
            self._plain.update(gist.plain)
            self._recognised.update(gist.recognised)

    def weigh(self, gist: Gist) -> Weighed:
        words, frame, names, roots, length = {}, {}, {}, set(), 0.0
        for stem, share in gist.shares.items():
            weight, sureness = self._known.get(stem) or self._judge(stem)
            words[stem] = share * weight
            length += share * max(share, 0.5) * weight**2
            if sureness <= _IS_NAME:
                frame[stem] = share * weight
            elif share >= _AGREED:
                names[stem[:_ROOT]] = share * sureness
            if share >= _MENTIONED:
                roots.add(stem[:_ROOT])
        frame = _divided(frame, math.hypot(*frame.values()))
        words = _divided(words, math.sqrt(length))
        return Weighed(gist, words, frame, names, roots, _PRIOR_ARTICLES / self._articles)

    def _judge(self, stem: str) -> tuple[float, float]:
        """Its weight, and the chance that it is a name. One use in lower case says much."""
        evidence = self._named[stem] + self._recognised[stem] / 2
        sureness = (evidence + 0.05) / (evidence + 2 * self._plain[stem] + 0.25)
        rarity = math.log(self._articles / (self._uses[stem] + 2))
        self._known[stem] = rarity * (1 + sureness), sureness
        return self._known[stem]


def _divided(weights: dict[str, float], length: float) -> dict[str, float]:
    return {stem: weight / length for stem, weight in weights.items()} if length else {}
