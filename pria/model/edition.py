"""What an edition is made from, and how one is remembered while it is read."""

from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from pria.model.cards import FollowKind, Section


class Ranking(TypedDict):
    """When the last ranking was made, and from what."""

    made_at: float
    personalised: bool
    inputs: dict[str, int]
    version: NotRequired[int]
    """Of the news that was ranked."""
    filler_read: NotRequired[list[str]]
    """The kinds of filler that this reader does read."""


class Place(NamedTuple):
    """A story's place in the personal order."""

    story_id: int
    score: float
    lifted_by: int | None
    """The liked story that raised this one, if any did."""
    is_pick: bool = True


class Slot(NamedTuple):
    """A story's place in the edition."""

    story_id: int
    thread_id: int
    section: Section
    why: str = ""
    """Empty for a pick, whose reason is the ranking's."""
    feed_id: int | None = None
    """The followed feed whose post leads the card."""


class Edition(TypedDict):
    id: str
    made_at: float
    inputs: dict[str, int]
    """Of the ranking that it was chosen from, as are the time and the version."""
    version: int
    away: float
    """For how long the reader had not looked, in seconds."""
    slots: list[Slot]
    more: list[int]
    """The stories past the end, as far as the reader has gone."""
    touched: list[int]
    """The stories that were seen, opened or judged in this edition."""
    on_screen: bool
    read_at: float


class StoredFollow(NamedTuple):
    kind: FollowKind
    value: str
    title: str
    feed_url: str | None
    alert: bool
    caught_up: int
    alerted: int
    headlined: list[int]
    mentioned: list[int]


class Mention(NamedTuple):
    """An article that may be about a phrase."""

    story_id: int
    title: str
    summary: str
    is_lead: bool


class Post(NamedTuple):
    story_id: int
    first_seen: float
    round: int
    """Of grouping, in which it came or last changed."""


class PageRead(NamedTuple):
    key: str
    title: str
    last_read: float
    quotable: bool
