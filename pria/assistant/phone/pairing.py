"""Invite a phone, admit it, list it and revoke it."""

import secrets
from typing import Literal

from typing_extensions import TypedDict

from pria.assistant.context import IS_DEMO, Context
from pria.assistant.phone import setup
from pria.clock import MINUTE, iso, iso_or_none
from pria.errors import InputError, LimitError, NotFoundError, SyncError
from pria.model.phones import Device, Invitation
from pria.store import devices, invitations
from pria.sync import keys
from pria.sync.letters import Hello

CODE_LIFETIME = 10 * MINUTE
MAX_DEVICES = 20
CERTIFICATE_FILE = "pria.crt"

_TRUST_STEPS = {
    "iPhone or iPad": (
        "Use Safari, and allow the download. In Settings, tap Profile Downloaded; More Details "
        "shows the fingerprint. Tap Install. Then switch PrIA on under General, About, "
        "Certificate Trust Settings."
    ),
    "Android": (
        "Keep the download. In Settings, search for CA certificate, choose Install anyway, and "
        "pick pria.crt. The fingerprint is then under Trusted credentials, User."
    ),
}


class Certificate(TypedDict):
    url: str
    fingerprint: str
    steps: dict[str, str]


class PairingCode(TypedDict):
    id: str
    url: str
    expires: str
    certificate: Certificate | None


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


def invite(context: Context) -> PairingCode:
    """A code for one phone. It replaces any earlier code."""
    if IS_DEMO.get(context.store):
        raise InputError("The demo is thrown away when it ends. Pair a phone from `pria up`.")
    if len(devices.paired(context.store)) >= MAX_DEVICES:
        raise LimitError(f"{MAX_DEVICES} phones are paired. Revoke one with `pria devices revoke`.")
    app, relay, now = setup.app_url(context), setup.relay_url(context), context.now()
    setup.refuse_shared_origin(app, relay)
    secret, private_key = secrets.token_bytes(keys.SECRET_BYTES), keys.new_private_key()
    mailbox = keys.Channel(secret).mailbox
    invitation = Invitation(mailbox, secret, private_key, now, now + CODE_LIFETIME)
    with context.store.transaction():
        invitations.close_all(context.store)
        invitations.add(context.store, invitation)
    code = keys.to_base64url(secret + keys.public_key(private_key) + (relay or "").encode())
    return {
        "id": mailbox,
        "url": f"{app}#pair={code}",
        "expires": iso(invitation.expires),
        "certificate": None if setup.public_url(context) else _certificate(context),
    }


def admit(context: Context, mailbox: str, envelope: bytes) -> None:
    """Pair the phone that has answered a code, and use the code up."""
    with context.store.transaction():
        if not (invitation := invitations.find_open(context.store, mailbox, context.now())):
            raise SyncError("That pairing code was used or has expired.")
        _, hello = Hello.opened(keys.Channel(invitation.secret), envelope)
        phone_key = bytes.fromhex(hello.public_key)
        channel = keys.agree(invitation.secret, invitation.private_key, phone_key)
        name = " ".join(hello.name.split())[:60] or "Phone"
        devices.add(context.store, name, channel.mailbox, channel.root, mailbox, context.now())
        invitations.close_all(context.store)
    context.store.scrub()


def outcome(context: Context, code_id: str) -> Literal["waiting", "paired", "expired"]:
    """A phone counts as paired once it has opened a digest and answered it."""
    now, store = context.now(), context.store
    is_open = invitations.find_open(store, code_id, now)
    device = next((d for d in devices.paired(store) if d.invitation == code_id), None)
    if device and device.heard_at:
        return "paired"
    return "waiting" if is_open or (device and is_being_welcomed(device, now)) else "expired"


def is_being_welcomed(device: Device, now: float) -> bool:
    return device.heard_at is None and 0 <= now - device.paired_at < 2 * MINUTE


def withdraw(context: Context, code_id: str) -> None:
    with context.store.transaction():
        if invitations.find_open(context.store, code_id, context.now()):
            invitations.close_all(context.store)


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
                "notifications": device.push_url is not None,
            }
            for device in devices.paired(context.store)
        ],
        "relay": relay,
        "relay_error": devices.RELAY_ERROR.get(context.store),
        "updates": _when_phones_update(relay, setup.public_url(context)),
    }


def revoke(context: Context, id_or_name: str) -> str:
    """Refuse the phone from now on. Returns its name."""
    wanted, paired = id_or_name.strip().casefold(), devices.paired(context.store)
    found = [d for d in paired if str(d.id) == wanted] or [
        d for d in paired if d.name.casefold() == wanted
    ]
    if not found:
        raise NotFoundError(f"No phone is paired as {id_or_name}. `pria devices` lists them.")
    if len(found) > 1:
        raise InputError(f"Several phones are called {id_or_name}. Give the id instead.")
    devices.revoke(context.store, found[0].id, context.now())
    return found[0].name


def _certificate(context: Context) -> Certificate:
    return {
        "url": setup.app_url(context) + CERTIFICATE_FILE,
        "fingerprint": setup.authority(context).fingerprint,
        "steps": _TRUST_STEPS,
    }


def _when_phones_update(relay: str | None, public_url: str | None) -> str:
    if relay:
        return (
            "A phone updates whenever you open it, anywhere. While this laptop sleeps, "
            "it gets the last digest that the laptop left at your relay."
        )
    where = f"reachable at {public_url}" if public_url else "on the same Wi-Fi"
    return (
        f"A phone updates only while this laptop is awake, running PrIA and {where}. "
        "At other times it shows the last digest that it got."
    )
