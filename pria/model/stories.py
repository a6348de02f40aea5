"""The articles on one event."""

from dataclasses import dataclass

from typing_extensions import TypedDict


class Outlet(TypedDict):
    title: str
    source: str
    site: str
    url: str
    direct: bool
    via_google: str | None


@dataclass(slots=True)
class Story:
    id: int
    analysis_id: int
    title: str
    summary: str
    url: str
    """Never a redirect through Google."""
    direct: bool
    """Whether `url` is the article itself, rather than a place to look for it."""
    via_google: str | None
    source: str
    site: str
    published: float
    first_seen: float
    also: list[Outlet]
    keys: list[str]
    titles: list[str]
    google_position: int | None
    coverage: int
