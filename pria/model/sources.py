"""Where reading came from, and the visits that each source supplied."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

VisitState = Literal["present", "expired", "held", "kept"]
Cause = Literal["cleared", "mass", "older file", "site", "elsewhere", "unclear", "exported"]
"""Why pages are hidden and asked about, and not erased."""


class Source(NamedTuple):
    id: int
    kind: str
    name: str
    location: str
    scanned_at: float | None
    error: str | None
    stamp: str | None
    fingerprint: str | None


class LastLook(NamedTuple):
    """A browser's file as the last scan found it."""

    commits: int = 0
    newest_visit: float = 0
    recent_visits: int = 0
    compared_at: float = 0
    keeps_cleared: bool = False


class Hold(NamedTuple):
    source_id: int
    cause: Cause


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
    url: str | None
    site: str
    at: float
    state: VisitState
    fleeting: bool
    held_for: Cause | None
