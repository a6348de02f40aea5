"""Invite a phone, and admit it."""

import secrets
from typing import Literal

from typing_extensions import TypedDict

from pria.assistant.context import IS_DEMO, Context
from pria.assistant.phone import setup
from pria.assistant.phone.paired import free_name
from pria.clock import MINUTE, iso
from pria.errors import InputError, LimitError, SyncError
from pria.model.phones import Device, Invitation
from pria.store import devices, invitations
from pria.sync import keys
from pria.sync.letters import Hello

CODE_LIFETIME = 10 * MINUTE
MAX_DEVICES = 20
CERTIFICATE_FILE = "pria.crt"

Outcome = Literal["waiting", "paired", "admitted", "expired"]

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


def admit(context: Context, mailbox: str, envelope: bytes, age: float = 0) -> None:
    """Pair the phone that answered a code `age` seconds ago, and use the code up."""
    with context.store.transaction():
        # A code that was answered in time is good, however long the laptop has slept since.
        invitation = invitations.find_open(context.store, mailbox, context.now() - age)
        if not invitation:
            raise SyncError("That pairing code was used or has expired.")
        _, hello = Hello.opened(keys.Channel(invitation.secret), envelope)
        phone_key = bytes.fromhex(hello.public_key)
        channel = keys.agree(invitation.secret, invitation.private_key, phone_key)
        name = free_name(context, hello.name)
        devices.add(context.store, name, channel.mailbox, channel.root, mailbox, context.now())
        invitations.close_all(context.store)
    context.store.scrub()


def outcome(context: Context, code_id: str) -> Outcome:
    """A phone is admitted by its answer, and paired once it has opened a letter and reported."""
    now, store = context.now(), context.store
    device = next((d for d in devices.paired(store) if d.invitation == code_id), None)
    if device and device.heard_at:
        return "paired"
    if device:
        return "waiting" if is_being_welcomed(device, now) else "admitted"
    return "waiting" if invitations.find_open(store, code_id, now) else "expired"


def is_being_welcomed(device: Device, now: float) -> bool:
    return device.heard_at is None and 0 <= now - device.paired_at < 2 * MINUTE


def withdraw(context: Context, code_id: str) -> None:
    with context.store.transaction():
        if invitations.find_open(context.store, code_id, context.now()):
            invitations.close_all(context.store)


def _certificate(context: Context) -> Certificate:
    return {
        "url": setup.app_url(context) + CERTIFICATE_FILE,
        "fingerprint": setup.authority(context).fingerprint,
        "steps": _TRUST_STEPS,
    }
