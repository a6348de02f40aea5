"""Bring what was done on a phone into the profile, exactly once."""

import logging

from pria.assistant.context import Context
from pria.assistant.edition.actions import apply_action, parse_action
from pria.errors import InputError, PriaError, SyncError
from pria.model.phones import Device
from pria.store import devices
from pria.sync.keys import Channel
from pria.sync.letters import Event, Report

log = logging.getLogger(__name__)


def receive(context: Context, device: Device, envelope: bytes) -> None:
    """Raises SyncError, and changes nothing, unless the envelope is this phone's and is new."""
    counter, report = Report.opened(Channel(device.root), envelope)
    if counter <= device.received:
        raise SyncError("That envelope is no newer than one already opened.")
    for event in report.events:
        if event.number > device.acknowledged:
            _settle(context, device, event)
    push = (report.morning.endpoint, report.morning.utc_minute) if report.morning else None
    devices.note_report(context.store, device.id, counter, report.seen, push, context.now())


def _settle(context: Context, device: Device, event: Event) -> None:
    # It counts from when it happened, so that a pause or a forgetting since then covers it.
    moment = min(max(event.at / 1000, device.paired_at), context.now())
    try:
        with context.store.transaction():
            if devices.claim_event(context.store, device.id, event.number, usable=True):
                apply_action(context, parse_action(event.action), done_at=moment)
    except Exception as error:
        if _will_pass(error):
            raise
        if not isinstance(error, InputError):
            log.error("An action from a phone failed with %s.", type(error).__name__)
        devices.claim_event(context.store, device.id, event.number, usable=False)


def _will_pass(error: Exception) -> bool:
    """A busy store or a full disk is no fault of the event, which the phone will send again."""
    return isinstance(error, PriaError | OSError | MemoryError) and not isinstance(
        error, InputError
    )
