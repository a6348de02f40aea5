"""The current edition. It is chosen afresh at each look, until the reader starts on it."""

from collections.abc import Collection, Iterator

from pria.assistant.context import Context
from pria.assistant.edition.cards import Dealt, Deck
from pria.assistant.edition.offers import offers
from pria.assistant.edition.sittings import CAUGHT_UP, time_away
from pria.clock import MINUTE
from pria.model.edition import Edition, Slot
from pria.ranking.sections import choose
from pria.store import seen, stories
from pria.store.cards import RANKING
from pria.store.database import Store
from pria.store.state import State

HOLD = 30 * MINUTE

_HELD = State[Edition | None]("held_edition", None)
_MORE_HELD = 500


def current(deck: Deck, newest: bool = False) -> Edition | None:
    """None before the first ranking. `newest` passes over a held one that news has overtaken."""
    edition = held(deck.context)
    if edition and not (newest and is_overtaken(deck, edition)):
        return edition
    store, now = deck.store, deck.context.now()
    if not (ranking := deck.ranking):
        return None
    away = time_away(store, now)
    origin = ranking["made_at"], ranking["inputs"], seen.last_at(store), CAUGHT_UP.get(store)
    return Edition(
        id=store.keyed_hash("edition", repr(origin)).hex()[:12],
        made_at=ranking["made_at"],
        inputs=ranking["inputs"],
        version=deck.version,
        away=away,
        slots=choose(offers(deck, away)),
        more=[],
        touched=[],
        on_screen=False,
        read_at=now,
    )


def held(context: Context) -> Edition | None:
    """One that is on a screen outlasts a new ranking. One that a script has marked does not."""
    store = context.store
    edition, ranking = _HELD.get(store), RANKING.get(store)
    if not (edition and ranking and abs(context.now() - edition["read_at"]) < HOLD):
        return None
    if not edition["on_screen"] and edition["inputs"] != ranking["inputs"]:
        return None
    # Its stories may have been merged since.
    edition["touched"] = [stories.current_id(store, each) for each in edition["touched"]]
    slots = map(Slot._make, edition["slots"])
    edition["slots"] = [s._replace(story_id=stories.current_id(store, s.story_id)) for s in slots]
    return edition


def held_stories(context: Context) -> list[int]:
    edition = held(context)
    return [slot.story_id for slot in edition["slots"]] if edition else []


def is_overtaken(deck: Deck, edition: Edition) -> bool:
    return deck.version > edition["version"]


def cards_in(deck: Deck, edition: Edition) -> Iterator[tuple[Slot, Dealt]]:
    slots = {slot.story_id: slot for slot in edition["slots"]}.values()
    common = {each.story.id: each for each in deck.deal(s.story_id for s in slots if not s.feed_id)}
    for slot in slots:
        dealt = deck.one(slot.story_id, slot.feed_id) if slot.feed_id else common.get(slot.story_id)
        if dealt and (stays(dealt, edition) or (slot.feed_id and dealt.is_unread)):
            yield slot, dealt


def stays(dealt: Dealt, edition: Edition) -> bool:
    """What the reader came to know in this edition keeps its place in it."""
    is_touched = dealt.story.id in edition["touched"] and dealt.card["verdict"] != "dislike"
    return dealt.is_news or is_touched


def hold(deck: Deck, story_ids: Collection[int], at: float, on_screen: bool) -> Edition | None:
    """Call it before the stories are marked, while the edition is still the one that was shown."""
    if not (edition := current(deck)):
        return None
    placed = {*edition["more"], *(slot.story_id for slot in edition["slots"])}
    if beyond := set(story_ids) - placed:
        order = [p.story_id for p in deck.order if p.story_id not in placed]
        reached = [n for n, each in enumerate(order[:_MORE_HELD], 1) if each in beyond]
        edition["more"] += order[: max(reached, default=0)]
    edition["touched"] = list(dict.fromkeys([*edition["touched"], *story_ids]))
    edition["on_screen"] |= on_screen
    edition["read_at"] = max(at, edition["read_at"]) if held(deck.context) else at
    _HELD.put(deck.store, edition)
    return edition


def choose_again(context: Context) -> None:
    """After feedback, a mute or a follow. Only cards that the reader has not reached change."""
    if edition := held(context):
        deck = Deck(context)
        reached = {dealt.story.id for dealt in deck.deal(edition["touched"]) if not dealt.is_news}
        muted = {each for each in edition["touched"] if not deck.one(each)}
        edition["slots"] = choose(offers(deck, edition["away"]), edition["slots"], reached | muted)
        _HELD.put(context.store, edition)


def release(store: Store) -> None:
    _HELD.drop(store)
