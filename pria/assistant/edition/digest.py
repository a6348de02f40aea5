"""The edition as cards, and more on request. This needs no model and no NumPy."""

from collections.abc import Iterator
from itertools import chain, islice

from pria.assistant.context import Context
from pria.assistant.edition import follows, holding
from pria.assistant.edition.cards import Dealt, Deck, plain_card, suited_first
from pria.assistant.edition.offers import LONGEST_AWAY
from pria.assistant.profile.reasons import like_reason
from pria.clock import DAY, iso
from pria.model.cards import Card, Digest
from pria.model.edition import Edition
from pria.store import cards, marks, pages
from pria.store.cards import RANKING
from pria.store.database import Store

_NO_HISTORY = "PrIA has no reading to learn from yet, so picks are in the sources' own order."
_NO_STORIES = "There are no unread stories."


def digest(
    context: Context,
    limit: int | None = None,
    more: int = 0,
    *,
    newest: bool = False,
    unread: bool = False,
) -> Digest:
    """The edition and `more` cards, or else `limit` in all. `unread` drops those opened in it."""
    store = context.store
    with store.snapshot():
        deck = Deck(context)
        edition = holding.current(deck, newest)
        own = list(_own_cards(deck, edition)) if edition else []
        beyond = _more_cards(deck, edition) if edition else iter(())
        if unread:
            own, beyond = [c for c in own if not c["read"]], (c for c in beyond if not c["read"])
        wanted = len(own) + more if limit is None else limit
        # One card further, to know whether there is any more.
        found = list(islice(chain(own, beyond), wanted + 1))
        shown, personalised = found[:wanted], is_personalised(store)
        _explain(deck, shown)
        left = cards.count(store) if len(found) > wanted else 0
        return {
            "made_at": iso(edition["made_at"]) if edition else None,
            "edition": edition["id"] if edition else None,
            "size": min(len(own), wanted),
            "newer": edition is not None and holding.is_overtaken(deck, edition),
            "away_days": int(min(edition["away"], LONGEST_AWAY) // DAY) if edition else 0,
            "personalised": personalised,
            "notice": _NO_STORIES if not found else None if personalised else _NO_HISTORY,
            "cards": shown,
            "total": max(len(found), left),
            "mutes": deck.mutes.listed,
            "follows": follows.listed(context),
        }


def is_personalised(store: Store) -> bool:
    ranking = RANKING.get(store)
    return bool(ranking and ranking["personalised"])


def saved_cards(context: Context) -> list[Card]:
    return [
        {**plain_card(mark.content, mark), "why": "You saved this"}
        for mark in marks.saved(context.store)
    ]


def _own_cards(deck: Deck, edition: Edition) -> Iterator[Card]:
    for slot, dealt in holding.cards_in(deck, edition):
        yield {**dealt.card, "section": slot.section, "why": slot.why}


def _more_cards(deck: Deck, edition: Edition) -> Iterator[Card]:
    """Every other unread story in the reader's languages, with filler last."""

    def ranked() -> Iterator[int]:
        yield from edition["more"]
        yield from (place.story_id for place in deck.order)
        yield from cards.rest(deck.store)

    def unread() -> Iterator[Dealt]:
        placed = {slot.story_id for slot in edition["slots"]}
        for dealt in deck.deal(each for each in ranked() if each not in placed):
            if dealt.story.id not in placed and holding.stays(dealt, edition):
                placed.add(dealt.story.id)
                yield dealt

    readable = (dealt for dealt in unread() if not dealt.lead.is_foreign)
    return ({**dealt.card, "section": "more", "why": ""} for dealt in suited_first(readable))


def _explain(deck: Deck, shown: list[Card]) -> None:
    """Each card gets a reason, and the score of the place that it has."""
    store, order, ids = deck.store, deck.order, [int(card["id"]) for card in shown]
    reasons, lifted_by = cards.reasons(store, ids), {p.story_id: p.lifted_by for p in order}
    likes = marks.of_stories(store, filter(None, map(lifted_by.get, ids)))
    plain_pick = "Close to what you read" if is_personalised(store) else "High in its own feed"
    quotable = pages.quotable_keys(store, [like.key for like in likes.values()])
    for place, (story_id, card) in enumerate(zip(ids, shown, strict=True)):
        like = likes.get(lifted_by.get(story_id) or 0)
        quoted = like_reason(like.title) if like and like.key in quotable else ""
        why = card["why"] or quoted or reasons.get(story_id)
        if not why or deck.mutes.hides_text(why):
            why = plain_pick if card["section"] == "picks" else f"From {card['source']}"
        card["why"] = why
        card["score"] = order[min(place, len(order) - 1)].score if order else 0
