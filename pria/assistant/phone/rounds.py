"""The laptop's rounds to the relay. What is read or browsed has no say in when they happen."""

from contextlib import suppress

from pria.assistant.context import Context
from pria.assistant.locks import relay_lock
from pria.assistant.network import open_gateway
from pria.assistant.phone import setup
from pria.assistant.phone.incoming import receive
from pria.assistant.phone.outgoing import seal_for
from pria.assistant.phone.pairing import admit, is_being_welcomed
from pria.assistant.profile.derived import forget_epoch
from pria.clock import MINUTE
from pria.errors import NetworkError, SyncError
from pria.model.phones import Device, Invitation
from pria.relay.limits import ENVELOPE_LIFETIME
from pria.store import devices, invitations
from pria.store.staleness import is_overtaken
from pria.sync.keys import Channel
from pria.sync.relay_client import RelayClient

ROUND_INTERVAL = 5 * MINUTE
DIGEST_INTERVAL = 30 * MINUTE


def cannot_wait(context: Context) -> bool:
    """Whether a phone is being paired or revoked, or may hold something now forgotten."""
    return bool(invitations.everything(context.store)) or any(
        _is_owed(context, device) or is_being_welcomed(device, context.now())
        for device in devices.everyone(context.store)
    )


def make_round(context: Context) -> None:
    """A relay that is out of reach is nothing unusual: it is noted, and tried again next time."""
    # Read first: a laptop that sleeps in mid-round has not looked for a code's answer since.
    began = context.now()
    if not (relay := setup.relay(context)):
        _tidy(context, None, began)
        return
    try:
        with relay_lock(context.home), open_gateway(context) as gateway:
            client = RelayClient(gateway, relay)
            for invitation in invitations.everything(context.store):
                _collect_answer(context, client, invitation)
            for device in devices.paired(context.store):
                _collect_report(context, client, device)
            for device in devices.everyone(context.store):
                if _is_owed(context, device) or _is_due(context, device):
                    _post(context, client, device)
            # Last, since a phone that finds its code gone and no welcome gives up.
            _tidy(context, client, began)
    except (NetworkError, SyncError) as error:
        devices.RELAY_ERROR.put(context.store, str(error))
    else:
        devices.RELAY_ERROR.drop(context.store)


def _tidy(context: Context, client: RelayClient | None, now: float) -> None:
    for device in devices.everyone(context.store):
        if device.revoked_at is not None and now - device.revoked_at > ENVELOPE_LIFETIME:
            devices.delete(context.store, device.id)
    for invitation in invitations.everything(context.store):
        if not (invitation.is_open(now) or invitation.is_open(context.now())):
            invitations.delete(context.store, invitation.mailbox)
            if client:
                client.delete_mailbox(invitation.mailbox)


def _collect_answer(context: Context, client: RelayClient, invitation: Invitation) -> None:
    channel = Channel(invitation.secret)
    if answer := client.collect(channel):
        with suppress(SyncError):
            admit(context, invitation.mailbox, answer.envelope, answer.age)
        client.acknowledge(channel, answer.envelope)


def _collect_report(context: Context, client: RelayClient, device: Device) -> None:
    channel = Channel(device.root)
    if report := client.collect(channel):
        with suppress(SyncError):
            receive(context, device, report.envelope)
            # Every report is answered, with events or without, so the answer tells nothing.
            devices.owe_digest(context.store, device.id)
        client.acknowledge(channel, report.envelope)


def _post(context: Context, client: RelayClient, device: Device) -> None:
    # Read first: if more is forgotten while this edition is being sealed, another is owed.
    epoch = forget_epoch(context.store)
    # One made before the ranking has caught up may lack its reasons, so another stays owed.
    is_final = device.revoked_at is not None or not is_overtaken(context.store)
    channel = Channel(device.root)
    client.set_mailbox(channel, closed=device.revoked_at is not None)
    client.post(channel, seal_for(context, device))
    devices.note_posted(context.store, device, epoch, context.now() if is_final else None)


def _is_owed(context: Context, device: Device) -> bool:
    if device.revoked_at is not None:
        return device.posted_at is None
    holds_forgotten = device.posted_epoch != forget_epoch(context.store)
    return holds_forgotten or (device.posted_at is None and not is_overtaken(context.store))


def _is_due(context: Context, device: Device) -> bool:
    if device.revoked_at is not None or device.posted_at is None:
        return False
    return device.posted_at // DIGEST_INTERVAL != context.now() // DIGEST_INTERVAL
