"""The phones that are paired: list, name and revoke them."""

from itertools import count

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.phone import setup
from pria.clock import iso, iso_or_none
from pria.errors import InputError, NotFoundError
from pria.model.phones import Device
from pria.store import devices

MAX_NAME = 60


class Phone(TypedDict):
    id: int
    name: str
    paired_at: str
    heard_at: str | None
    events: int
    rejected: int
    notifications: bool


class Overview(TypedDict):
    devices: list[Phone]
    relay: str | None
    relay_error: str | None
    updates: str


def overview(context: Context) -> Overview:
    relay = setup.relay_url(context)
    return {
        "devices": [
            {
                "id": device.id,
                "name": device.name,
                "paired_at": iso(device.paired_at),
                "heard_at": iso_or_none(device.heard_at),
                "events": device.applied,
                "rejected": device.rejected,
                "notifications": device.takes_pushes,
            }
            for device in devices.paired(context.store)
        ],
        "relay": relay,
        "relay_error": devices.RELAY_ERROR.get(context.store),
        "updates": _when_phones_update(relay, setup.public_url(context)),
    }


def revoke(context: Context, id_or_name: str) -> str:
    """Refuse the phone from now on. Returns its name."""
    device = _find(context, id_or_name)
    devices.revoke(context.store, device.id, context.now())
    return device.name


def rename(context: Context, id_or_name: str, wanted: str) -> str:
    """Returns the new name."""
    if not wanted.strip():
        raise InputError("Give the phone a name.")
    with context.store.transaction():
        device = _find(context, id_or_name)
        name = free_name(context, wanted, device.id)
        devices.rename(context.store, device.id, name)
    return name


def free_name(context: Context, wanted: str, own_id: int | None = None) -> str:
    """The name, with a number after it if another phone has it."""
    name = "".join(filter(str.isprintable, " ".join(wanted.split())))[:MAX_NAME] or "Phone"
    taken = {d.name.casefold() for d in devices.paired(context.store) if d.id != own_id}
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(each for each in names if each.casefold() not in taken)


def _find(context: Context, id_or_name: str) -> Device:
    wanted, paired = id_or_name.strip().casefold(), devices.paired(context.store)
    found = [d for d in paired if str(d.id) == wanted] or [
        d for d in paired if d.name.casefold() == wanted
    ]
    if not found:
        raise NotFoundError(f"No phone is paired as {id_or_name}. `pria devices` lists them.")
    if len(found) > 1:
        raise InputError(f"Several phones are called {id_or_name}. Give the id instead.")
    return found[0]


def _when_phones_update(relay: str | None, public_url: str | None) -> str:
    if relay:
        return (
            "A phone updates whenever you open it, anywhere. While this laptop sleeps, "
            "it gets the last edition that the laptop left at your relay."
        )
    where = f"reachable at {public_url}" if public_url else "on the same Wi-Fi"
    return (
        f"A phone updates only while this laptop is awake, running PrIA and {where}. "
        "At other times it shows the last edition that it got."
    )
