"""The record that every browser, archive and account yields, and the page that it may become."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Signal = Literal["visit", "bookmark", "like", "post"]
PageKind = Literal["read", "watched", "looked up"]
Subject = Literal["title", "place"]
"""What a `Meaning` is of: a page's title, or its site's name and folders."""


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
    text: str = ""
    """The page's own text, where an export carries it."""


class Meaning(NamedTuple):
    """What the encoder makes of a text. The default is no opinion."""

    reading: float = 0
    """From about -1 for an errand to 1 for reading."""
    errand: str = "not an article"
    """The errand that it is most like."""
    affairs: float = 0
    """Up to about 1 for a notice on the reader's own health, money or legal affairs."""
    sensitive: float = 0
    """Up to about 1 for public reading on a sensitive subject."""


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
