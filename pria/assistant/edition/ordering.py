"""From scores to the personal order. Feedback runs only this, so it shows at once."""

import io
from typing import NamedTuple

import numpy as np

from pria.assistant.context import Context
from pria.assistant.edition.digest import is_personalised
from pria.assistant.edition.sittings import CAUGHT_UP
from pria.clock import DAY
from pria.language.analysis import Flags, Floats, Indices
from pria.model.edition import Place
from pria.model.marks import Judgement
from pria.ranking.pipeline import Feedback, arrange
from pria.ranking.steering import NO_MARK
from pria.store import analyses, arrays, cards, marks, seen
from pria.store.database import Store

_CONTENDERS = "contenders"
_MARKS_HEEDED = 200


class Contenders(NamedTuple):
    """The best stories of a ranking, which are all that feedback moves."""

    story_ids: Indices
    scores: Floats
    embeddings: Floats
    sources: Indices
    developments: Indices
    is_pick: Flags

    def save(self, store: Store) -> None:
        packed = io.BytesIO()
        for array in self._replace(embeddings=self.embeddings.astype(analyses.EMBEDDING_TYPE)):
            np.save(packed, array)
        arrays.put(store, _CONTENDERS, packed.getvalue())

    @classmethod
    def load(cls, store: Store) -> "Contenders | None":
        if not (stored := arrays.get(store, _CONTENDERS)):
            return None
        packed = io.BytesIO(stored)
        loaded = cls(*(np.load(packed) for _ in cls._fields))
        return loaded._replace(embeddings=loaded.embeddings.astype(np.float32))


def reorder(context: Context, best: Contenders | None = None) -> None:
    """Picks come first, spread among themselves. Stories that the reader knows come last."""
    store = context.store
    if not (best := best or Contenders.load(store)):
        return
    judged, personalised = marks.judged(store, _MARKS_HEEDED), is_personalised(store)
    is_settled = np.isin(best.story_ids, seen.settled(store))
    is_new = best.developments > CAUGHT_UP.get(store)["version"]
    shown = arrange(
        best.scores,
        best.embeddings,
        best.sources,
        np.flatnonzero(~is_settled),
        _feedback(context, judged),
        is_pick=best.is_pick & is_new,
        personalised=personalised,
    )
    running = map(
        Place,
        best.story_ids[shown.order].tolist(),
        shown.scores.round(4).tolist(),
        [None if n == NO_MARK else judged[n].id for n in shown.lifted_by.tolist()],
        (shown.is_pick & is_new[shown.order]).tolist(),
    )
    settled = (Place(each, 0, None, False) for each in best.story_ids[is_settled].tolist())
    cards.put_order(store, [*running, *settled])


def _feedback(context: Context, judged: list[Judgement]) -> Feedback:
    return Feedback(
        analyses.embeddings(context.store, [mark.analysis_id for mark in judged]),
        np.array([mark.verdict == "like" for mark in judged], dtype=bool),
        np.array([(context.now() - mark.judged_at) / DAY for mark in judged]),
    )
