"""The record that every browser, archive and account yields, and the page that it may become."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Signal = Literal["visit", "bookmark", "like", "post"]


class Visit(NamedTuple):
    url: str
    """Empty for a post or story that has no address. `key` then names it."""
    title: str
    """The page's title; for a like or a post, the post's own words."""
    at: float | None
    dwell: float | None = None
    """Seconds spent on the page, where the browser knows."""
    description: str = ""
    signal: Signal = "visit"
    key: str = ""
    """Its site, then whatever tells it from the site's other pages."""


@dataclass
class Page:
    """Something that was read, with the visits that say so."""

    key: str
    url: str | None
    site: str
    title: str
    description: str = ""
    titled_at: float = 0
    """When a browser last saw this title; 0 if it is only a bookmark's label or a post's words."""
    certainty: float = 0
    """How sure the filter is that this is reading, up to 1."""
    visits: list[Visit] = field(default_factory=list)
