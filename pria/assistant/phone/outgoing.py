"""Seal the digest for a phone."""

from contextlib import suppress
from typing import Any, NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.blind import current_test
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.phone import setup
from pria.assistant.profile.derived import forget_epoch
from pria.errors import LimitError
from pria.model.cards import Card
from pria.model.phones import Device
from pria.relay.mailboxes import Slot
from pria.store import devices
from pria.sync.envelope import seal
from pria.sync.keys import Channel, public_key, to_base64url


class _Cut(NamedTuple):
    cards: int
    saved: int
    other_coverage: int


# The first that fits is sent. Google's long redirect addresses are what fills an envelope.
_CUTS = (
    _Cut(150, 500, 8),
    _Cut(150, 200, 2),
    _Cut(120, 100, 1),
    _Cut(100, 50, 0),
    _Cut(25, 10, 0),
)


def seal_for(context: Context, device: Device) -> bytes:
    """`device` must be read before this call, so that the digest shows all that it acknowledges."""
    channel = Channel(device.root)
    # Never below the clock, so that a store restored from a backup does not count again.
    counter = devices.next_counter(context.store, device.id, at_least=int(context.now() * 1000))
    if device.revoked_at is not None:
        return seal(channel, Slot.TO_PHONE, counter, {"revoked": True})
    letter: dict[str, Any] = {
        "acknowledged": device.acknowledged,
        "forgettings": forget_epoch(context.store),
        "refused": device.refused,
        "name": device.name,
        "dead_push": device.dead_push,
        "relay": setup.relay_url(context),
        "push_key": to_base64url(public_key(setup.push_key(context))),
        "blind": current_test(context),
    }
    today, saved = digest(context, _CUTS[0].cards), saved_cards(context)
    for cut in _CUTS:
        cards = _trimmed(today["cards"][: cut.cards], cut)
        letter["digest"] = {**today, "cards": cards, "total": len(cards)}
        letter["saved"] = _trimmed(saved[: cut.saved], cut)
        with suppress(LimitError):
            return seal(channel, Slot.TO_PHONE, counter, letter)
    raise LimitError("The digest is too large to send to a phone. Remove some mutes.")


def _trimmed(cards: list[Card], cut: _Cut) -> list[Card]:
    return [{**card, "also": card["also"][: cut.other_coverage]} for card in cards]
