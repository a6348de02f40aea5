"""Where reading came from, and the visits that each source supplied."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

VisitState = Literal["present", "expired", "held", "kept"]


class Source(NamedTuple):
    id: int
    kind: str
    name: str
    location: str
    scanned_at: float | None
    error: str | None
    stamp: str | None


class SourceCount(NamedTuple):
    source_id: int
    pages: int
    held: int


class Tally(NamedTuple):
    found: int
    skipped: Mapping[str, int]
    checksum: bytes | None = None


class Stored(NamedTuple):
    page_id: int
    key: str
    site: str
    at: float
    state: VisitState
