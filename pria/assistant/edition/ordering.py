"""From the walk's scores to the digest's order. Feedback runs only this, so it shows at once."""

import io
from typing import NamedTuple

import numpy as np

from pria.assistant.context import Context
from pria.assistant.edition.digest import ORDER, Place, is_personalised
from pria.assistant.edition.mutes import Mutes
from pria.clock import DAY
from pria.language.analysis import Floats, Indices
from pria.model.marks import Judgement
from pria.ranking.pipeline import Feedback, arrange
from pria.ranking.steering import NO_MARK
from pria.store import analyses, arrays, cards, marks
from pria.store.database import Store

_SCORED = "scored"
_MARKS_HEEDED = 200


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
    judged = marks.judged(store, _MARKS_HEEDED)
    settled, muted = marks.settled(store), _muted(store)
    running = np.flatnonzero(~np.isin(scored.story_ids, [*settled, *muted]))
    shown = arrange(
        scored.scores,
        scored.embeddings,
        scored.sources,
        running,
        _feedback(context, judged),
        personalised=is_personalised(store),
    )
    lifted_by = [None if n == NO_MARK else judged[n].id for n in shown.lifted_by.tolist()]
    ids, scores = scored.story_ids[shown.order].tolist(), shown.scores.round(4).tolist()
    order = list(map(Place, ids, scores, lifted_by))
    pins = sorted((at, story) for story, at in settled.items() if at is not None)
    for at, story_id in pins:
        score = order[min(at, len(order) - 1)].score if order else 0
        order.insert(at, Place(story_id, score, None))
    ORDER.put(store, list(order))


def _feedback(context: Context, judged: list[Judgement]) -> Feedback:
    return Feedback(
        analyses.embeddings(context.store, [mark.analysis_id for mark in judged]),
        np.array([mark.verdict == "like" for mark in judged], dtype=bool),
        np.array([(context.now() - mark.judged_at) / DAY for mark in judged]),
    )


def _muted(store: Store) -> list[int]:
    mutes = Mutes(store)
    if not mutes.listed:
        return []
    return [int(card["id"]) for card in cards.contents(store) if not mutes.applied_to(card)]
