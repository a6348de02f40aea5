"""The feeds that PrIA asks, and how that went."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

Origin = Literal["builtin", "added", "removed", "supplied"]


class Subscription(NamedTuple):
    url: str
    title: str
    subject: str = ""
    """For one of the user's own feeds, its folder in an OPML file, if any."""


class StoredFeed(NamedTuple):
    id: int
    url: str
    origin: Origin
    title: str
    subject: str
    language: str | None
    items: int
    skipped: int
    error: str | None
    fetched_at: float | None
    retry_at: float | None
    body_hash: bytes | None
    added_as: str | None
    removed_at: float | None
    answered_at: float | None
    failing_since: float | None
    post_gap: float | None


class Failure(TypedDict):
    url: str
    error: str


class FeedStatus(TypedDict):
    id: str | None
    """None until it is first fetched."""
    url: str
    title: str
    subject: str
    items: int
    skipped: int
    error: str | None
    builtin: bool
    fetched_at: str | None
    missing_language: str | None
    """Its language, if the settings leave that out of the edition."""


class ChosenFeed(TypedDict):
    """A feed that the user added, or a built-in one that they removed."""

    url: str
    title: str
    removed: bool
