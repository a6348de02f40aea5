"""The morning notification."""

from contextlib import suppress

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.assistant.phone import setup
from pria.clock import DAY, HOUR, MINUTE
from pria.errors import NetworkError, SyncError
from pria.model.phones import Device
from pria.net.reply import is_waiting
from pria.store import devices
from pria.sync.push import DEAD, send_push

MORNING_LENGTH = 5 * HOUR


def notify_phones(context: Context) -> None:
    """Once a morning, as soon as the laptop is awake and the push service answers."""
    for device in devices.paired(context.store):
        if device.push_url and device.takes_pushes and _is_due(device, context.now()):
            with suppress(NetworkError, SyncError):
                _push(context, device, device.push_url)


def _push(context: Context, device: Device, endpoint: str) -> None:
    # The phone names the address, so it may be a local one only if the phone is local too.
    public_only = context.settings.phone.lan_address != "127.0.0.1"
    with open_gateway(context) as gateway:
        reply = send_push(gateway, endpoint, setup.push_key(context), context.now(), public_only)
    if 200 <= reply.status < 300:
        devices.note_pushed(context.store, device.id, context.now())
    elif reply.status in DEAD:
        devices.note_dead_push(context.store, device.id, endpoint)
    else:
        devices.put_off_push(context.store, device.id, reply.retry_at(context.now()))


def _is_due(device: Device, now: float) -> bool:
    if is_waiting(device.push_retry_at, now):
        return False
    since_morning = (now - (device.push_minute or 0) * MINUTE) % DAY
    # Half a day apart at least, even for a phone that has changed its time zone.
    return since_morning < MORNING_LENGTH and abs(now - (device.pushed_at or 0)) > DAY / 2
