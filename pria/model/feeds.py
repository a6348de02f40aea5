"""The feeds that PrIA asks, and how that went."""

from typing import Literal, NamedTuple

Origin = Literal["builtin", "added", "removed", "supplied"]


class StoredFeed(NamedTuple):
    id: int
    url: str
    origin: Origin
    title: str
    items: int
    skipped: int
    error: str | None
    fetched_at: float | None
    retry_at: float | None
    body_hash: bytes | None
