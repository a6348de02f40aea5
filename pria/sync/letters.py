"""What a phone says inside its envelopes."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field, OnErrorOmit, ValidationError

from pria.errors import SyncError
from pria.relay.mailboxes import Slot
from pria.sync.envelope import LETTER, MAX_COUNTER, QUESTION, unseal
from pria.sync.keys import Channel

MAX_EVENTS = 1000
MAX_HOLDS = 5000

Number = Annotated[int, Field(ge=0, le=MAX_COUNTER)]
Name = Annotated[str, Field(max_length=200)]


class _Letter(BaseModel):
    kind: ClassVar[bytes] = LETTER

    @classmethod
    def opened(cls, channel: Channel, envelope: bytes) -> tuple[int, Self]:
        counter, content = unseal(channel, Slot.TO_LAPTOP, envelope, cls.kind)
        try:
            return counter, cls.model_validate(content)
        except ValidationError:
            # The cause would quote the letter, and could reach a log.
            raise SyncError("The phone's letter is not as the protocol describes.") from None


class Hello(_Letter):
    """The answer to a pairing code."""

    public_key: Annotated[str, Field(pattern="^04[0-9a-f]{128}$")]
    name: Name


class Event(BaseModel):
    number: Number
    at: Number
    forgettings: int | None = None
    """Of the letter that the phone had at the time."""
    action: Any = None
    """Judged only when it is applied, so that a bad one cannot hold up the others."""


class Rename(BaseModel):
    """The one action that concerns the phone itself."""

    type: Literal["rename"]
    name: Name


class Morning(BaseModel):
    """Where and when the phone wants its notification."""

    endpoint: Annotated[str, Field(max_length=2048)]
    utc_minute: Annotated[int, Field(ge=0, lt=24 * 60)]


class Report(_Letter):
    """Every event that the laptop has not yet acknowledged, oldest first."""

    seen: Number
    events: Annotated[list[OnErrorOmit[Event]], Field(max_length=MAX_EVENTS)]
    morning: Morning | None = None
    holds: Annotated[list[Name], Field(max_length=MAX_HOLDS)] = []
    version: Number = 1
    leaving: bool = False


class Question(_Letter):
    """Asked straight of the laptop, which answers at once."""

    kind: ClassVar[bytes] = QUESTION

    type: Literal["search", "ask", "text", "fetch_text", "keep_text"]
    text: str = ""
    story: Number | None = None
    url: str | None = None
