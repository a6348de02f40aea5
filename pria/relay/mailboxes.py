"""What a mailbox is: one slot in each direction, for an envelope of a fixed size."""

import hashlib
from enum import StrEnum
from typing import NamedTuple, Protocol

from pria.relay.limits import TO_LAPTOP_BYTES, TO_PHONE_BYTES


class Slot(StrEnum):
    TO_PHONE = "to-phone"
    TO_LAPTOP = "to-laptop"

    @property
    def size(self) -> int:
        return TO_PHONE_BYTES if self is Slot.TO_PHONE else TO_LAPTOP_BYTES


class Delivery(NamedTuple):
    envelope: bytes
    age: float = 0
    """How many seconds it has lain in the mailbox."""


class Mailboxes(Protocol):
    """What stands behind the mailbox API: the relay's database, or the laptop itself."""

    def admits(self, mailbox: str, token: str, slot: Slot, writing: bool) -> bool: ...

    def put(self, mailbox: str, slot: Slot, envelope: bytes) -> None:
        """Replace what the slot holds. A later envelope always says all that an earlier one did."""

    def get(self, mailbox: str, slot: Slot) -> Delivery | None: ...

    def acknowledge(self, mailbox: str, slot: Slot, receipt: str) -> None:
        """Empty the slot, unless a newer envelope has arrived meanwhile."""


def receipt_of(envelope: bytes) -> str:
    """Names an envelope by its last bytes, which are its authentication tag."""
    return envelope[-16:].hex()


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
