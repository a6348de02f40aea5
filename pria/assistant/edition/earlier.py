"""What has been on screen: noting it, closing an edition, and finding its cards again."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.edition import holding, sittings
from pria.assistant.edition.cards import Deck
from pria.clock import HOUR, iso
from pria.errors import PriaError
from pria.model.cards import Digest, SeenCard
from pria.model.marks import Sighting
from pria.store import seen, stories
from pria.store.database import Store
from pria.store.state import State


class _Listed(TypedDict):
    at: float
    version: int
    cards: list[tuple[int, int]]


_LISTED = State[_Listed | None]("listed", None)


def note_seen(context: Context, versions: Mapping[int, int | None], at: float) -> None:
    """The edition now holds still. Once all of it has been seen, the reader has caught up."""
    store = context.store
    versions = {stories.current_id(store, each): version for each, version in versions.items()}
    edition = holding.hold(Deck(context), versions, at, on_screen=True)
    _add(store, versions, at)
    sittings.note_look(store, at, context.now())
    if edition and edition["slots"]:
        waiting = [slot for slot in edition["slots"] if slot.story_id not in edition["touched"]]
        if not any(holding.cards_in(Deck(context), {**edition, "slots": waiting})):
            sittings.note_caught_up(store, at, edition["version"])


def note_listed(context: Context, shown: Digest) -> None:
    """For a terminal, where `--done` must close what was read, and not what has come since."""
    store, now = context.store, context.now()
    cards = [(int(card["id"]), card["version"]) for card in shown["cards"][: shown["size"]]]
    # Reading the news must not need room on the disk.
    with suppress(PriaError), store.unflushed(), store.transaction():
        sittings.note_look(store, now, now)
        _LISTED.put(store, {"at": now, "version": Deck(context).version, "cards": cards})


def close_edition(context: Context, as_listed: bool = False) -> int:
    """Mark the whole edition as seen. Returns how many cards it had."""
    store, now = context.store, context.now()
    with store.transaction():
        deck, listed = Deck(context), _LISTED.get(store)
        if not (edition := holding.current(deck)):
            return 0
        version = edition["version"]
        versions = {d.story.id: d.card["version"] for _, d in holding.cards_in(deck, edition)}
        if as_listed and listed and 0 <= now - listed["at"] < HOUR:
            shown = {stories.current_id(store, each): at for each, at in listed["cards"]}
            versions = shown if listed["version"] < version else versions | shown
            version = min(version, listed["version"])
        _add(store, versions, now)
        sittings.note_caught_up(store, now, version)
        start_afresh(context)
    return len(versions)


def start_afresh(context: Context) -> None:
    """The reader has asked for a new edition."""
    holding.release(context.store)
    _LISTED.drop(context.store)


def earlier(context: Context, limit: int) -> list[SeenCard]:
    with context.store.snapshot():
        times = seen.latest_first(context.store)
        return [
            {**dealt.card, "seen_at": iso(times[dealt.story.id])}
            for dealt in islice(Deck(context).deal(times), limit)
        ]


def _add(store: Store, versions: Mapping[int, int | None], at: float) -> None:
    sightings = []
    for story_id, facts in stories.facts(store, versions).items():
        version = min(versions[story_id] or facts.version, facts.version)
        shown = facts.lead_id if version >= facts.development else None
        sightings.append(Sighting(story_id, version, shown, at))
    seen.add(store, sightings)
