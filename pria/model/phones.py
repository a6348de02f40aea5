"""Paired phones, and the codes that pair them."""

from dataclasses import dataclass, field

from typing_extensions import TypedDict


class Refusal(TypedDict):
    number: int
    reason: str


@dataclass(frozen=True)
class Device:
    id: int
    name: str
    mailbox: str
    root: bytes = field(repr=False)
    invitation: str
    paired_at: float
    heard_at: float | None
    revoked_at: float | None
    sent: int
    received: int
    acknowledged: int
    applied: int
    rejected: int
    posted_at: float | None
    posted_epoch: int | None
    push_url: str | None
    push_minute: int | None
    pushed_at: float | None
    asked: int
    holds: list[str]
    version: int
    refused: list[Refusal]
    heard_directly_at: float | None
    dead_push: str | None
    push_retry_at: float | None

    @property
    def takes_pushes(self) -> bool:
        return self.push_url not in (None, self.dead_push)


@dataclass(frozen=True, repr=False)
class Invitation:
    mailbox: str
    secret: bytes
    private_key: bytes
    made_at: float
    expires: float

    def is_open(self, now: float) -> bool:
        return self.made_at <= now < self.expires
