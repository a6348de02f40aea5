"""One feed's item, as the pool holds it."""

import json
from typing import NamedTuple


class Content(NamedTuple):
    """What a feed says of an article, and may change."""

    key: str
    guid: str
    title: str
    summary: str
    url: str | None
    via_google: str | None
    source: str
    home: str | None
    site: str
    related: str | None
    stated: float | None
    picture: str | None
    discussion: str | None


class Known(NamedTuple):
    id: int
    position: int | None
    content: Content


class AnalysedHeadline(NamedTuple):
    analysis_id: int
    title: str
    language: str | None


class Article(NamedTuple):
    id: int
    story_id: int | None
    analysis_id: int
    feed_id: int
    position: int | None
    key: str
    former_keys: str
    title: str
    summary: str
    url: str | None
    via_google: str | None
    source: str
    home: str | None
    site: str
    related: str | None
    published: float
    first_seen: float
    picture: str | None = None
    discussion: str | None = None

    def cluster(self) -> list[list[str]]:
        """Title, source, url, via_google and key of each headline that Google lists with it."""
        return json.loads(self.related) if self.related else []
