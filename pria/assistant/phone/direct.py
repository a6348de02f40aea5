"""The laptop's own mailboxes. Nothing waits in them, so nothing in them can be stale."""

import hmac
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from pria.assistant.context import Context
from pria.assistant.phone.enclosures import cut_to_size
from pria.assistant.phone.host import Host
from pria.assistant.phone.incoming import receive
from pria.assistant.phone.outgoing import seal_for
from pria.assistant.phone.pairing import admit
from pria.assistant.recall.reader import text_for
from pria.errors import PriaError, SyncError
from pria.relay.mailboxes import Delivery, Slot
from pria.store import devices, invitations
from pria.store.staleness import is_overtaken
from pria.sync.envelope import QUESTION, seal
from pria.sync.keys import Channel
from pria.sync.letters import Question

RANKING_WAIT_SECONDS = 12


class DirectMailboxes:
    """Opens an envelope as it arrives, and seals the edition when it is asked for."""

    def __init__(
        self, open_context: Callable[[], AbstractContextManager[Context]], host: Host
    ) -> None:
        self._open_context, self._host = open_context, host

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
                self._host.follow_change(context)
            else:
                admit(context, mailbox, envelope)

    def get(self, mailbox: str, slot: Slot) -> Delivery | None:
        with self._open_context() as context:
            self._await_ranking(context)
            if not (device := devices.by_mailbox(context.store, mailbox)):
                return None
            return Delivery(seal_for(context, device, full_size=device.version < 2))

    def acknowledge(self, mailbox: str, slot: Slot, receipt: str) -> None:
        """There is nothing to delete."""

    def answer(self, mailbox: str, envelope: bytes) -> bytes:
        """The answer has its question's counter, so that it cannot pass for another's."""
        with self._open_context() as context:
            if not (device := devices.by_mailbox(context.store, mailbox)):
                raise SyncError("Only a paired phone may ask.")
            channel = Channel(device.root)
            counter, question = Question.opened(channel, envelope)
            if not devices.claim_question(context.store, device.id, counter):
                raise SyncError("That question is no newer than one already answered.")
            try:
                letter = {"answer": self._answer_to(context, question)}
            except PriaError as error:
                letter = {"error": str(error)}
        return seal(channel, Slot.TO_PHONE, counter, letter, QUESTION, full_size=False)

    def _answer_to(self, context: Context, question: Question) -> object:
        ask, story, url = self._host.ask, question.story, question.url
        match question.type:
            case "search":
                return ask("search", query=question.text)
            case "ask":
                return ask("ask", question=question.text)
            case "text":
                return cut_to_size(text_for(context, story, url))
            case "fetch_text":
                return cut_to_size(ask("text", story=story, url=url))
            case "keep_text":
                return cut_to_size(ask("keep", story=story))

    def _await_ranking(self, context: Context) -> None:
        """Cards have no reasons from when a like is taken back until they are ranked again."""
        deadline = time.monotonic() + RANKING_WAIT_SECONDS
        while self._host.is_working and is_overtaken(context.store) and time.monotonic() < deadline:
            time.sleep(0.1)
