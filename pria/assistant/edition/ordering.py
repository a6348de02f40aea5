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
    facts = best.scores, best.embeddings, best.sources
    feedback, is_settled = _feedback(context, judged), np.isin(best.story_ids, seen.settled(store))
    running = arrange(*facts, np.flatnonzero(~is_settled), feedback, personalised=personalised)

    lifted_by = np.full(len(is_settled), NO_MARK)
    lifted_by[running.order] = running.lifted_by
    is_new = best.developments > CAUGHT_UP.get(store)["version"]
    is_pick = (best.is_pick | (lifted_by != NO_MARK)) & is_new
    picks = arrange(
        *facts, np.flatnonzero(is_pick & ~is_settled), feedback, personalised=personalised
    )

    order = np.r_[picks.order, running.order[~is_pick[running.order]], np.flatnonzero(is_settled)]
    scores = np.r_[running.scores.round(4), np.zeros(is_settled.sum())]
    likes = [None if n == NO_MARK else judged[n].id for n in lifted_by[order].tolist()]
    columns = best.story_ids[order].tolist(), scores.tolist(), likes, is_pick[order].tolist()
    cards.put_order(store, list(map(Place, *columns)))


def _feedback(context: Context, judged: list[Judgement]) -> Feedback:
    return Feedback(
        analyses.embeddings(context.store, [mark.analysis_id for mark in judged]),
        np.array([mark.verdict == "like" for mark in judged], dtype=bool),
        np.array([(context.now() - mark.judged_at) / DAY for mark in judged]),
    )
