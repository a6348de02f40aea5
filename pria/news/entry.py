"""One item of a feed, whatever the feed's format."""

from dataclasses import dataclass
from typing import NamedTuple

from pria.urls import url_key


class Headline(NamedTuple):
    """Another publisher's article on the same story, as Google News lists them."""

    title: str
    source: str
    url: str | None
    via_google: str | None


@dataclass(frozen=True)
class Entry:
    title: str
    url: str | None
    """The article's own address, cleaned. None if the feed gave only a redirect."""
    summary: str = ""
    published: float | None = None
    source: str = ""
    """The publisher's name, where it is not the feed's."""
    guid: str = ""
    via_google: str | None = None
    home: str | None = None
    """The publisher's site."""
    related: tuple[Headline, ...] = ()
    picture: str | None = None
    discussion: str | None = None
    """Where an aggregator's readers comment on it."""
    content: str = ""
    """The fullest HTML that the item has."""

    @property
    def key(self) -> str:
        return key_of(self.url, self.via_google)


@dataclass(frozen=True)
class Feed:
    title: str
    entries: list[Entry]
    skipped: int = 0
    """Items with no link or no text."""


def key_of(url: str | None, via_google: str | None) -> str:
    return url_key(url or (via_google or "").partition("?")[0])
