"""From the walk's scores to the digest's order. Feedback runs only this, so it shows at once."""

import io
from typing import NamedTuple

import numpy as np

from pria.assistant.context import Context
from pria.assistant.edition.digest import ORDER, RANKING, Place
from pria.assistant.edition.mutes import Mutes
from pria.clock import DAY
from pria.language.analysis import Floats, Indices
from pria.ranking.spread import spread
from pria.ranking.steering import NO_MARK, steer
from pria.store import analyses, arrays, cards, marks, state
from pria.store.database import Store

_SCORED = "scored"
_MARKS_HEEDED = 200
# A like soon fades here, because it has also become a seed of the walk.
_HALF_LIFE_DAYS = {"like": 2, "dislike": 30}
_SIGN = {"like": 1, "dislike": -1}


class Scored(NamedTuple):
    story_ids: Indices
    scores: Floats
    embeddings: Floats
    sources: Indices

    def save(self, store: Store) -> None:
        packed = io.BytesIO()
        for array in self._replace(embeddings=self.embeddings.astype(analyses.EMBEDDING_TYPE)):
            np.save(packed, array)
        arrays.put(store, _SCORED, packed.getvalue())

    @classmethod
    def load(cls, store: Store) -> "Scored | None":
        if not (stored := arrays.get(store, _SCORED)):
            return None
        packed = io.BytesIO(stored)
        story_ids, scores, embeddings, sources = (np.load(packed) for _ in cls._fields)
        return cls(story_ids, scores, embeddings.astype(np.float32), sources)


def reorder(context: Context, scored: Scored | None = None) -> None:
    store = context.store
    if not (scored := scored or Scored.load(store)):
        return
    scores, lifted_by = _steered(context, scored)
    settled, muted = marks.settled(store), _muted(store)
    running = np.flatnonzero(~np.isin(scored.story_ids, [*settled, *muted]))
    if state.get(store, RANKING)["personalised"] and len(running):
        running = running[
            spread(scores[running], scored.embeddings[running], scored.sources[running])
        ]
    else:
        running = running[np.argsort(-scores[running], kind="stable")]
    # A story that made way for variety is shown with the score of the place that it got.
    shown = np.minimum.accumulate(scores[running]).round(4).tolist()
    ids = scored.story_ids[running].tolist()
    order = list(map(Place, ids, shown, [lifted_by[n] for n in running.tolist()]))
    pins = sorted((at, story) for story, at in settled.items() if at is not None)
    for at, story_id in pins:
        score = order[min(at, len(order) - 1)].score if order else 0
        order.insert(at, Place(story_id, score, None))
    state.put(store, ORDER, order)


def _steered(context: Context, scored: Scored) -> tuple[Floats, list[int | None]]:
    judged = marks.judged(context.store, _MARKS_HEEDED)
    ages = [max(context.now() - mark["judged_at"], 0) / DAY for mark in judged]
    weights = [
        _SIGN[mark["verdict"]] * 0.5 ** (age / _HALF_LIFE_DAYS[mark["verdict"]])
        for mark, age in zip(judged, ages, strict=True)
    ]
    marked = analyses.embeddings(context.store, [mark["analysis_id"] for mark in judged])
    scores, lifted_by = steer(scored.scores, scored.embeddings, marked, np.array(weights))
    return scores, [None if n == NO_MARK else judged[n]["id"] for n in lifted_by.tolist()]


def _muted(store: Store) -> list[int]:
    mutes = Mutes(store)
    if not mutes.listed:
        return []
    return [int(card["id"]) for card in cards.contents(store) if not mutes.applied_to(card)]
