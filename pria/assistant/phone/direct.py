"""The laptop's own mailboxes. Nothing waits in them, so nothing in them can be stale."""

import hmac
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from pria.assistant.context import Context
from pria.assistant.phone.incoming import receive
from pria.assistant.phone.outgoing import seal_for
from pria.assistant.phone.pairing import admit
from pria.errors import SyncError
from pria.relay.mailboxes import Delivery, Slot
from pria.store import devices, invitations
from pria.sync.keys import Channel


class DirectMailboxes:
    """Opens an envelope as it arrives, and seals the digest when it is asked for."""

    def __init__(
        self,
        open_context: Callable[[], AbstractContextManager[Context]],
        on_change: Callable[[Context], None],
    ) -> None:
        self._open_context, self._on_change = open_context, on_change

    def admits(self, mailbox: str, token: str, slot: Slot, writing: bool) -> bool:
        if writing != (slot is Slot.TO_LAPTOP):
            return False
        with self._open_context() as context:
            device = devices.by_mailbox(context.store, mailbox)
            invitation = invitations.find_open(context.store, mailbox, context.now())
        # A revoked phone may still read, because all that it will get is its farewell.
        if device and (device.revoked_at is None or not writing):
            root = device.root
        elif invitation and writing:
            root = invitation.secret
        else:
            return False
        return hmac.compare_digest(token.encode(), Channel(root).token("laptop").encode())

    def put(self, mailbox: str, slot: Slot, envelope: bytes) -> None:
        # Like the relay, this takes any envelope. Only the sealed acknowledgement counts.
        with self._open_context() as context, suppress(SyncError):
            if device := devices.by_mailbox(context.store, mailbox):
                receive(context, device, envelope)
                devices.note_heard_directly(context.store, device.id, context.now())
                self._on_change(context)
            else:
                admit(context, mailbox, envelope)

    def get(self, mailbox: str, slot: Slot) -> Delivery | None:
        with self._open_context() as context:
            device = devices.by_mailbox(context.store, mailbox)
            return Delivery(seal_for(context, device)) if device else None

    def acknowledge(self, mailbox: str, slot: Slot, receipt: str) -> None:
        """There is nothing to delete."""
