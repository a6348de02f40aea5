"""Read the digest as it was last ordered. This needs no model and no NumPy."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.mutes import Mutes
from pria.assistant.wording import like_reason
from pria.clock import iso
from pria.model.cards import Card, CardContent, Digest
from pria.store import cards, marks, state
from pria.store.database import Row, Store

RANKING = "ranking"
ORDER = "order"

_BATCH = 128
_NO_HISTORY = "PrIA has no reading to learn from yet, so this is the sources' own order."
_NO_STORIES = "There are no unread stories."


class Place(NamedTuple):
    story_id: int
    score: float
    lifted_by: int | None
    """The liked story that raised this one, if any did."""


def places(store: Store) -> list[Place]:
    return [Place(*place) for place in state.get(store, ORDER, [])]


def digest(context: Context, limit: int) -> Digest:
    store = context.store
    with store.snapshot():
        ranking, order, mutes = state.get(store, RANKING), places(store), Mutes(store)
        shown = list(islice(cards_in(store, order, mutes), limit))
    personalised = bool(ranking and ranking["personalised"])
    return {
        "made_at": iso(ranking["made_at"]) if ranking else None,
        "personalised": personalised,
        "notice": _NO_STORIES if not shown else None if personalised else _NO_HISTORY,
        "cards": shown,
        "total": len(shown) if len(shown) < limit else len(order),
        "mutes": mutes.listed,
    }


def saved_cards(context: Context) -> list[Card]:
    mutes = Mutes(context.store)
    return [
        _card(content, row, score=0, why="You saved this")
        for row in marks.saved(context.store)
        if (content := mutes.applied_to(json.loads(row["content"])))
    ]


def cards_in(store: Store, order: list[Place], mutes: Mutes) -> Iterator[Card]:
    for start in range(0, len(order), _BATCH):
        batch = {place.story_id: place for place in order[start : start + _BATCH]}
        for row in cards.showable(store, batch):
            if content := mutes.applied_to(json.loads(row["content"])):
                place = batch[row["story_id"]]
                liked = marks.find(store, place.lifted_by) if place.lifted_by else None
                why = like_reason(liked["title"]) if liked else row["why"]
                if not why or mutes.hides_text(why):
                    why = f"From {content['source']}"
                yield _card(content, row, place.score, why)


def _card(content: CardContent, mark: Row, score: float, why: str) -> Card:
    return {
        **content,
        "score": score,
        "why": why,
        "read": bool(mark["opened"]),
        "verdict": mark["verdict"],
        "saved": mark["saved_at"] is not None,
    }
