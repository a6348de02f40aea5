"""Read the digest as it was last ordered. This needs no model and no NumPy."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.mutes import Mutes
from pria.assistant.wording import like_reason
from pria.clock import iso
from pria.model.cards import Card, CardContent, Digest, MarkedCard
from pria.store import cards, marks
from pria.store.cards import RANKING
from pria.store.database import Store
from pria.store.state import State

ORDER = State[list[tuple[int, float, int | None]]]("order", [])

_BATCH = 128
_NO_HISTORY = "PrIA has no reading to learn from yet, so this is the sources' own order."
_NO_STORIES = "There are no unread stories."


class Place(NamedTuple):
    story_id: int
    score: float
    lifted_by: int | None
    """The liked story that raised this one, if any did."""


def places(store: Store) -> list[Place]:
    return [Place(*place) for place in ORDER.get(store)]


def is_personalised(store: Store) -> bool:
    ranking = RANKING.get(store)
    return bool(ranking and ranking["personalised"])


def digest(context: Context, limit: int) -> Digest:
    store = context.store
    with store.snapshot():
        ranking, order, mutes = RANKING.get(store), places(store), Mutes(store)
        shown = list(islice(cards_in(store, order, mutes), limit))
        personalised = is_personalised(store)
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
        if (content := mutes.applied_to(row.content))
    ]


def cards_in(store: Store, order: list[Place], mutes: Mutes) -> Iterator[Card]:
    for start in range(0, len(order), _BATCH):
        batch = {place.story_id: place for place in order[start : start + _BATCH]}
        for row in cards.showable(store, batch):
            if content := mutes.applied_to(row.content):
                place = batch[row.story_id]
                liked = marks.find(store, place.lifted_by) if place.lifted_by else None
                why = like_reason(liked.title) if liked else row.why
                if not why or mutes.hides_text(why):
                    why = f"From {content['source']}"
                yield _card(content, row, place.score, why)


def _card(content: CardContent, mark: MarkedCard, score: float, why: str) -> Card:
    return {
        **content,
        "score": score,
        "why": why,
        "read": mark.opened,
        "verdict": mark.verdict,
        "saved": mark.saved_at is not None,
    }
