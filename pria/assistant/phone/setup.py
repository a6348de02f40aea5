"""How phones reach this laptop: the app's address, the local authority and the relay."""

from contextlib import suppress
from dataclasses import asdict

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.errors import InputError, PriaError
from pria.store import devices
from pria.store.devices import RELAY_ERROR
from pria.store.state import State
from pria.sync.addresses import base_url, origin_of
from pria.sync.authority import Authority
from pria.sync.keys import new_private_key
from pria.sync.relay_client import Relay, RelayClient

_AUTHORITY = State[dict[str, str] | None]("phone_authority", None)
_RELAY = State[dict[str, str] | None]("phone_relay", None)
_PUSH_KEY = State("phone_push_key", "")


def public_url(context: Context) -> str | None:
    typed = context.settings.phone.public_url
    return base_url(typed, "public_url under [phone]") if typed.strip() else None


def app_url(context: Context) -> str:
    """Where a phone gets the app."""
    port = context.settings.phone.lan_port
    return public_url(context) or f"https://{authority(context).host}:{port}/"


def authority(context: Context) -> Authority:
    with context.store.transaction():
        if not (stored := _AUTHORITY.get(context.store)):
            stored = asdict(Authority.create(context.now()))
            _AUTHORITY.put(context.store, stored)
    return Authority(**stored)


def push_key(context: Context) -> bytes:
    with context.store.transaction():
        if not (stored := _PUSH_KEY.get(context.store)):
            stored = new_private_key().hex()
            _PUSH_KEY.put(context.store, stored)
    return bytes.fromhex(stored)


def relay(context: Context) -> Relay | None:
    stored = _RELAY.get(context.store)
    return Relay(**stored) if stored else None


def relay_url(context: Context) -> str | None:
    return chosen.url if (chosen := relay(context)) else None


def use_relay(context: Context, url: str, secret: str) -> None:
    chosen = Relay(base_url(url, "the relay's address"), "".join(secret.split()).lower())
    if not (chosen.secret.isascii() and chosen.secret.isalnum() and len(chosen.secret) <= 200):
        raise InputError("That is not an enrolment secret. `pria relay` printed it at first start.")
    refuse_shared_origin(public_url(context), chosen.url)
    with open_gateway(context) as gateway:
        RelayClient(gateway, chosen).check_secret()
    if relay_url(context) != chosen.url:
        drop_relay(context)
    with context.store.transaction():
        _RELAY.put(context.store, asdict(chosen))
        RELAY_ERROR.drop(context.store)
        for device in devices.everyone(context.store):
            devices.owe_digest(context.store, device.id)


def drop_relay(context: Context) -> None:
    if not (old := relay(context)):
        return
    _RELAY.drop(context.store)
    RELAY_ERROR.drop(context.store)
    # A relay that cannot be reached expires the mailboxes by itself.
    with suppress(PriaError), open_gateway(context) as gateway:
        for device in devices.everyone(context.store):
            RelayClient(gateway, old).delete_mailbox(device.mailbox)


def refuse_shared_origin(app: str | None, relay: str | None) -> None:
    if app and relay and origin_of(app) == origin_of(relay):
        raise InputError(
            "The relay and public_url are on the same host, so the relay could replace the "
            "phone's code. Serve the app from somewhere else."
        )
