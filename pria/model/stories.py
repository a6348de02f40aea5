"""The articles on one event, and the stories of one running affair."""

from dataclasses import dataclass
from typing import NamedTuple

from typing_extensions import TypedDict

from pria.model.articles import Article


class Outlet(TypedDict):
    title: str
    source: str
    site: str
    url: str
    direct: bool
    via_google: str | None


class StoryFacts(NamedTuple):
    """What is known of a story without reading its articles. Nothing here depends on reading."""

    story_id: int
    thread_id: int
    lead_id: int
    """The best article of the latest development. The next four are that article's."""
    analysis_id: int | None
    """None while the lead waits to be analysed again."""
    feed_id: int
    site: str
    language: str | None
    version: int
    """The round of grouping in which the story last changed."""
    development: int
    """The round in which something last happened in it, or else its first."""
    outlets: int
    public_outlets: int
    """Without the links from the user's own timelines."""
    published: float
    """The lead's date."""
    peak: float
    """The mean, over its outlets, of the date of each one's newest article."""
    latest: float
    first_seen: float
    developed_at: float | None
    """When PrIA learnt of the latest development; its date, if it came with the story's start."""
    focus: float
    """The mean cosine of its articles: high for one event, and lower for a heap of commentary."""


class Thread(NamedTuple):
    id: int
    title: str
    stories: int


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
    """Every other article: one of each other outlet first."""
    keys: list[str]
    titles: list[str]
    facts: StoryFacts
    articles: list[Article]
    """The lead first."""

    @property
    def feed_ids(self) -> set[int]:
        return {article.feed_id for article in self.articles}

    @property
    def picture(self) -> str | None:
        return next((article.picture for article in self.articles if article.picture), None)


class Told(TypedDict):
    """What a story's headlines have said has happened."""

    kinds: list[str]
    toll: int
    latest: str
    """The kind of the latest development, its date, and the round that brought it."""
    at: float
    round: int
    """Zero until the end of its first round."""
    noticed: float | None


class StoryState(NamedTuple):
    """What a story carries from one round to the next."""

    id: int
    thread_id: int | None
    """None until the end of its first round."""
    lead_id: int | None
    told: Told


class Member(NamedTuple):
    """An article with all that grouping needs to know of it."""

    article: Article
    round: int
    is_public: bool
    language: str | None
    entities: dict[str, int]
    embedding: bytes


class Citation(NamedTuple):
    name: int
    """A hash of an address or a headline."""
    article_id: int
    in_cluster: bool
    is_address: bool


class PackedGist(NamedTuple):
    story_id: int
    centre: bytes
    words: str
