"""The paper's study, for one reader: PrIA's top stories against Google News's, unlabelled."""

import secrets
from itertools import islice

from pria.assistant.context import Context
from pria.assistant.edition.blind_results import TABS, items_of, scores_of, shown_round, totals_of
from pria.assistant.edition.cards import Deck
from pria.assistant.edition.digest import is_personalised
from pria.assistant.edition.mutes import mutes_of
from pria.assistant.news.stories import google_order
from pria.assistant.profile.derived import BLIND_ROUND
from pria.errors import InputError, NotFoundError
from pria.model.blind import BlindTest, Headline, KeptRound, Ranker, Scores
from pria.model.cards import Card
from pria.store import stories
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
        "round": shown_round(kept, mutes_of(context.store)) if kept else None,
        "totals": totals_of(RESULTS.get(context.store)),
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
        _, headlines = kept["lists"][TABS.index(tab)]
        kept["marked"] = sorted({*kept.get("marked", []), *(each["id"] for each in headlines)})
        BLIND_ROUND.put(context.store, kept)


def reveal(context: Context) -> BlindTest:
    store = context.store
    with store.transaction():
        if not (kept := BLIND_ROUND.get(context.store)):
            raise NotFoundError("There is no round to reveal. Start one first.")
        if not kept["scores"]:
            mutes = mutes_of(store)
            tabs = shown_round(kept, mutes)["tabs"]
            if waiting := [tab["name"] for tab in tabs if not tab["done"]]:
                raise InputError(f"Go through list {' and list '.join(waiting)} first.")
            kept["scores"] = scores = {
                ranker: scores_of([item["useful"] for item in items_of(headlines, kept, mutes)])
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
