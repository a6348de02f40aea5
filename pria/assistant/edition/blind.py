"""The paper's study, for one reader: PrIA's top stories against Google News's, unlabelled."""

import secrets
from itertools import islice
from statistics import fmean

from pria.assistant.context import Context
from pria.assistant.edition.cards import Deck
from pria.assistant.edition.digest import is_personalised
from pria.assistant.edition.mutes import Mutes, mutes_of
from pria.assistant.news.stories import google_order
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
from pria.store import stories
from pria.store.state import State

RESULTS = State[list[dict[Ranker, Scores]]]("blind_results", [])

LIST_LENGTH = 20
# Precision at 10 needs ten headlines.
SHORTEST_LIST = 10

_TABS = "AB"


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
        "round": _shown(kept, mutes_of(context.store)) if kept else None,
        "totals": _totals(RESULTS.get(context.store)),
        "unavailable": unavailable,
    }


def new_test(context: Context) -> BlindTest:
    with context.store.transaction():
        judged = _judged(BLIND_ROUND.get(context.store))
        lists = list(_lists(context, judged).items())
        secrets.SystemRandom().shuffle(lists)
        current = set(map(str, stories.facts(context.store, map(int, judged))))
        kept: KeptRound = {
            "id": secrets.token_hex(8),
            "lists": [(ranker, [_headline(card) for card in some]) for ranker, some in lists],
            "useful": [],
            "marked": [],
            "scores": None,
            "judged_before": sorted(judged & current),
        }
        BLIND_ROUND.put(context.store, kept)
    return current_test(context)


def mark(context: Context, test: str, id: str, useful: bool) -> None:
    """A story that is in both lists is marked in both."""
    with context.store.transaction():
        kept = _open_round(context, test)
        if id not in _story_ids(kept):
            raise NotFoundError("That story is not in this round of the blind test.")
        others = [other for other in kept["useful"] if other != id]
        kept["useful"] = [*others, id] if useful else others
        kept["marked"] = sorted({*kept.get("marked", []), id})
        BLIND_ROUND.put(context.store, kept)


def finish_list(context: Context, test: str, tab: str) -> None:
    """The reader has been through it, so what they left unmarked is not useful."""
    with context.store.transaction():
        kept = _open_round(context, test)
        _, headlines = kept["lists"][_TABS.index(tab)]
        kept["marked"] = sorted({*kept.get("marked", []), *(each["id"] for each in headlines)})
        BLIND_ROUND.put(context.store, kept)


def reveal(context: Context) -> BlindTest:
    store = context.store
    with store.transaction():
        if not (kept := BLIND_ROUND.get(context.store)):
            raise NotFoundError("There is no round to reveal. Start one first.")
        if not kept["scores"]:
            mutes = mutes_of(store)
            if waiting := [tab["name"] for tab in _shown(kept, mutes)["tabs"] if not tab["done"]]:
                raise InputError(f"Go through list {' and list '.join(waiting)} first.")
            kept["scores"] = scores = {
                ranker: _scores([item["useful"] for item in _items(headlines, kept, mutes)])
                for ranker, headlines in kept["lists"]
            }
            BLIND_ROUND.put(store, kept)
            RESULTS.put(store, [*RESULTS.get(store), scores])
    return current_test(context)


def _open_round(context: Context, test: str) -> KeptRound:
    kept = BLIND_ROUND.get(context.store)
    if not kept or kept["id"] != test or kept["scores"]:
        raise NotFoundError("That round of the blind test is over.")
    return kept


def _lists(context: Context, judged: set[str]) -> dict[Ranker, list[Card]]:
    """Two orders of one pool: the stories that the reader has not yet read, muted or judged."""
    store = context.store
    if not is_personalised(store):
        raise InputError("PrIA has no reading to learn from yet, so there is nothing to test.")

    deck = Deck(context)

    def best(order: list[int]) -> list[Card]:
        shown = (dealt.card for dealt in deck.deal(order) if dealt.suits and dealt.is_unread)
        fresh = (card for card in shown if card["id"] not in judged)
        return list(islice(fresh, LIST_LENGTH))

    googles = best(google_order(context))
    length = len(googles)
    if length < SHORTEST_LIST:
        raise InputError(
            f"A round needs {SHORTEST_LIST} stories from Google News that you have not yet read "
            "or judged. Try again when more news has come."
        )
    return {
        "pria": best([place.story_id for place in deck.order])[:length],
        "google": googles,
    }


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
        "texts": [card["summary"]],
    }


def _shown(kept: KeptRound, mutes: Mutes) -> Round:
    scores, marked = kept["scores"], kept.get("marked", [])
    tabs: list[Tab] = [
        {
            "name": name,
            "items": _items(headlines, kept, mutes),
            "done": bool(scores)
            or all(item["id"] in marked for item in _items(headlines, kept, mutes)),
            "ranker": ranker if scores else None,
            "scores": scores[ranker] if scores else None,
        }
        for name, (ranker, headlines) in zip(_TABS, kept["lists"], strict=True)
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
