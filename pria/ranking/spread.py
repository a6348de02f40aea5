"""Order the picks so that no one subject or source fills a screen."""

import numpy as np

from pria.language.analysis import Floats, Indices
from pria.profile.space import Space

_PLACES = 60
_CONTENDERS = 1500
# Penalties come off the logarithm of a score, and fade with each further card.
_SUBJECT_PENALTY = 2.0
# Faint likeness counts for little, or it would add up and drive a reader out of their field.
_SUBJECT_POWER = 2
_SOURCE_PENALTY = 0.08
_FADE = 0.95


def spread(
    scores: Floats, embeddings: Floats, sources: Indices, space: Space | None = None
) -> Indices:
    """Every story's index, best first, from positive scores and a number for each source."""
    by_score = np.argsort(-scores, kind="stable")
    contenders = by_score[:_CONTENDERS]
    points = (space or Space.of(embeddings)).centred(embeddings[contenders])
    sources = np.asarray(sources)[contenders]
    merit = np.log(np.maximum(scores[contenders], 1e-30))
    fatigue = np.zeros(len(contenders))
    placed = []
    for _ in range(min(_PLACES, len(contenders))):
        best = int(np.argmax(merit - fatigue))
        placed.append(best)
        merit[best] = -np.inf
        fatigue *= _FADE
        fatigue += _SUBJECT_PENALTY * np.maximum(points @ points[best], 0) ** _SUBJECT_POWER
        fatigue += _SOURCE_PENALTY * (sources == sources[best])
    return np.concatenate([contenders[placed], np.delete(by_score, placed)])
