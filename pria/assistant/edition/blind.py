"""The paper's study, for one reader: PrIA's top stories against Google News's, unlabelled."""

import secrets
from itertools import islice
from statistics import fmean

from pria.assistant.context import Context
from pria.assistant.edition.digest import Place, cards_in, is_personalised, places
from pria.assistant.edition.mutes import Mutes
from pria.assistant.profile.derived import BLIND_ROUND
from pria.errors import InputError, NotFoundError
from pria.model.blind import (
    BlindTest,
    Headline,
    Item,
    KeptRound,
    Ranker,
    Round,
    Scores,
    Tab,
    Totals,
)
from pria.model.cards import Card
from pria.store import cards
from pria.store.state import State

RESULTS = State[list[dict[Ranker, Scores]]]("blind_results", [])

LIST_LENGTH = 20
# Precision at 10 needs ten headlines.
SHORTEST_LIST = 10


def current_test(context: Context) -> BlindTest:
    """Until a round is revealed, nothing here tells which tab is which."""
    kept = BLIND_ROUND.get(context.store)
    unavailable = None
    if not kept or kept["scores"]:
        try:
            _lists(context, _judged(kept))
        except InputError as error:
            unavailable = str(error)
    return {
        "round": _shown(kept, Mutes(context.store)) if kept else None,
        "totals": _totals(RESULTS.get(context.store)),
        "unavailable": unavailable,
    }


def new_test(context: Context) -> BlindTest:
    with context.store.transaction():
        judged = _judged(BLIND_ROUND.get(context.store))
        lists = list(_lists(context, judged).items())
        secrets.SystemRandom().shuffle(lists)
        current = {str(place.story_id) for place in places(context.store)}
        kept: KeptRound = {
            "id": secrets.token_hex(8),
            "lists": [(ranker, [_headline(card) for card in some]) for ranker, some in lists],
            "useful": [],
            "scores": None,
            "judged_before": sorted(judged & current),
        }
        BLIND_ROUND.put(context.store, kept)
    return current_test(context)


def mark(context: Context, test: str, id: str, useful: bool) -> None:
    """A story that is in both lists is marked in both."""
    with context.store.transaction():
        kept = BLIND_ROUND.get(context.store)
        if not kept or kept["id"] != test or kept["scores"]:
            raise NotFoundError("That round of the blind test is over.")
        if id not in _story_ids(kept):
            raise NotFoundError("That story is not in this round of the blind test.")
        others = [other for other in kept["useful"] if other != id]
        kept["useful"] = [*others, id] if useful else others
        BLIND_ROUND.put(context.store, kept)


def reveal(context: Context) -> BlindTest:
    store = context.store
    with store.transaction():
        if not (kept := BLIND_ROUND.get(context.store)):
            raise NotFoundError("There is no round to reveal. Start one first.")
        if not kept["scores"]:
            mutes = Mutes(store)
            kept["scores"] = scores = {
                ranker: _scores([item["useful"] for item in _items(headlines, kept, mutes)])
                for ranker, headlines in kept["lists"]
            }
            BLIND_ROUND.put(store, kept)
            RESULTS.put(store, [*RESULTS.get(store), scores])
    return current_test(context)


def _lists(context: Context, judged: set[str]) -> dict[Ranker, list[Card]]:
    """Two orders of one pool: the stories that the reader has not yet read, muted or judged."""
    store = context.store
    if not is_personalised(store):
        raise InputError("PrIA has no reading to learn from yet, so there is nothing to test.")

    def best(order: list[Place]) -> list[Card]:
        shown = cards_in(store, order, Mutes(store))
        fresh = (c for c in shown if not (c["read"] or c["verdict"] or c["id"] in judged))
        return list(islice(fresh, LIST_LENGTH))

    order = {place.story_id: place for place in places(store)}
    googles = best([order[story] for story in cards.in_googles_order(store) if story in order])
    length = len(googles)
    if length < SHORTEST_LIST:
        raise InputError(
            f"A round needs {SHORTEST_LIST} stories from Google News that you have not yet read "
            "or judged. Try again when more news has come."
        )
    return {"pria": best(list(order.values()))[:length], "google": googles}


def _judged(kept: KeptRound | None) -> set[str]:
    """A story is tested once: judged again, it would count twice and betray its list."""
    if not kept:
        return set()
    return {*kept["judged_before"], *(_story_ids(kept) if kept["scores"] else ())}


def _story_ids(kept: KeptRound) -> set[str]:
    return {headline["id"] for _, headlines in kept["lists"] for headline in headlines}


def _headline(card: Card) -> Headline:
    return {
        "id": card["id"],
        "title": card["title"],
        "source": card["source"],
        "site": card["site"],
        "texts": [card["summary"], *card["entities"]],
    }


def _shown(kept: KeptRound, mutes: Mutes) -> Round:
    scores = kept["scores"]
    tabs: list[Tab] = [
        {
            "name": name,
            "items": _items(headlines, kept, mutes),
            "ranker": ranker if scores else None,
            "scores": scores[ranker] if scores else None,
        }
        for name, (ranker, headlines) in zip("AB", kept["lists"], strict=True)
    ]
    return {"id": kept["id"], "revealed": bool(scores), "tabs": tabs}


def _items(headlines: list[Headline], kept: KeptRound, mutes: Mutes) -> list[Item]:
    return [
        {
            "id": h["id"],
            "title": h["title"],
            "source": h["source"],
            "useful": h["id"] in kept["useful"],
        }
        for h in headlines
        if not (
            mutes.hides_source(h["source"], h["site"]) or mutes.hides_text(h["title"], *h["texts"])
        )
    ]


def _scores(useful: list[bool]) -> Scores:
    from pria.ranking.metrics import average_precision, precision_at

    return {
        "precision_at_5": precision_at(useful, 5),
        "precision_at_10": precision_at(useful, 10),
        "average_precision": average_precision(useful),
    }


def _totals(results: list[dict[Ranker, Scores]]) -> Totals | None:
    def mean(ranker: Ranker) -> Scores:
        return {name: fmean(r[ranker][name] for r in results) for name in results[0][ranker]}

    if not results:
        return None
    return {"rounds": len(results), "pria": mean("pria"), "google": mean("google")}
