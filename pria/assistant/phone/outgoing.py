"""Seal the edition for a phone."""

from typing import NamedTuple

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.edition.blind import current_test
from pria.assistant.edition.browsing import timeline
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.edition.earlier import earlier
from pria.assistant.phone import setup
from pria.assistant.phone.enclosures import as_many_as_fit, enclosures_for
from pria.assistant.profile.derived import forget_epoch
from pria.errors import LimitError
from pria.model.browsing import Timeline
from pria.model.cards import Card, Digest, SeenCard
from pria.model.phones import Device
from pria.relay.mailboxes import Slot
from pria.store import devices
from pria.sync.envelope import bulk, capacity, seal
from pria.sync.keys import Channel, public_key, to_base64url


class _News(TypedDict):
    digest: Digest
    saved: list[Card]
    earlier: list[SeenCard]
    threads: list[Timeline]


class _Cut(NamedTuple):
    """How many cards of each list are sent. The edition itself always is."""

    other_coverage: int
    more: int
    earlier: int
    in_thread: int
    saved: int


# Google's long redirect addresses, in the other coverage, are what fills an envelope.
_CUTS = (
    _Cut(12, 80, 40, 15, 500),
    _Cut(6, 50, 25, 10, 500),
    _Cut(3, 20, 10, 6, 500),
    _Cut(1, 0, 0, 3, 200),
    _Cut(0, 0, 0, 0, 50),
)


def seal_for(context: Context, device: Device, full_size: bool = True) -> bytes:
    """`device` must be read before this call, so that the letter shows all that it acknowledges."""
    # Never below the clock, so that a store restored from a backup does not count again.
    counter = devices.next_counter(context.store, device.id, at_least=int(context.now() * 1000))
    letter = _letter(context, device) if device.revoked_at is None else {"revoked": True}
    return seal(Channel(device.root), Slot.TO_PHONE, counter, letter, full_size=full_size)


def _letter(context: Context, device: Device) -> object:
    letter = {
        "acknowledged": device.acknowledged,
        "refused": device.refused,
        "forgettings": forget_epoch(context.store),
        "name": device.name,
        "relay": setup.relay_url(context),
        "push_key": to_base64url(public_key(setup.push_key(context))),
        "dead_push": device.dead_push,
        "blind": current_test(context),
    }
    with context.store.snapshot():
        news = _gather(context)
    edition = news["digest"]["cards"][: news["digest"]["size"]]
    main = enclosures_for(context, (card for card in edition if card["section"] == "top"))
    others = [*news["saved"], *(card for card in edition if card["section"] != "top")]
    enclosures = [*main, *enclosures_for(context, others)]
    letter["enclosures"] = {each.name: each.stamp for each in enclosures}
    held = set(device.holds)
    room = capacity(Slot.TO_PHONE) - bulk(letter)
    news = _fitted(news, room, sum(each.bulk() for each in main if each.stamp not in held))
    lacking = (each for each in enclosures if each.stamp not in held)
    return {**letter, **news, "enclosed": as_many_as_fit(lacking, room - bulk(news))}


def _gather(context: Context) -> _News:
    most = _CUTS[0]
    today = digest(context, more=most.more, newest=True)
    edition = today["cards"][: today["size"]]
    threads = {card["thread"]["id"]: int(card["id"]) for card in edition if card["thread"]}
    return {
        "digest": today,
        "saved": saved_cards(context),
        "earlier": earlier(context, most.earlier),
        "threads": [{**timeline(context, story), "id": id} for id, story in threads.items()],
    }


def _fitted(news: _News, room: int, for_main_events: int) -> _News:
    """The most that fits. Extras give way to the main events' texts and pictures; saves do not."""
    for cut, next_cut in zip(_CUTS, (*_CUTS[1:], None), strict=True):
        trimmed = _trimmed(news, cut)
        can_give_way = next_cut is not None and next_cut.saved == _CUTS[0].saved
        if bulk(trimmed) + (for_main_events if can_give_way else 0) <= room:
            return trimmed
    raise LimitError("The edition is too large to send to a phone. Remove some mutes.")


def _trimmed(news: _News, cut: _Cut) -> _News:
    today = news["digest"]
    cards = [
        _with_coverage(card, cut.other_coverage if n < today["size"] else cut.other_coverage // 4)
        for n, card in enumerate(today["cards"][: today["size"] + cut.more])
    ]
    return {
        "digest": {**today, "cards": cards, "total": len(cards)},
        "saved": [_with_coverage(c, cut.other_coverage // 4) for c in news["saved"][: cut.saved]],
        "earlier": [{**card, "also": []} for card in news["earlier"][: cut.earlier]],
        "threads": [_latest(thread, cut.in_thread) for thread in news["threads"]],
    }


def _with_coverage(card: Card, count: int) -> Card:
    return {**card, "also": card["also"][:count]}


def _latest(thread: Timeline, count: int) -> Timeline:
    days = []
    for day in thread["days"]:
        if cards := [_with_coverage(card, 0) for card in day["cards"][:count]]:
            days.append(day | {"cards": cards})
            count -= len(cards)
    return {**thread, "days": days}
