"""The profile's pages, and its interests as they are shown."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from pria.model.history import PageKind, Signal

Standing = Literal["new", "active", "core"]
Direction = Literal["rising", "falling", "steady", "quiet"]


class Member(NamedTuple):
    """A page in the graph."""

    id: int
    title: str
    site: str
    kind: PageKind
    signal: Signal
    """The strongest that the user gave: a like, else a visit, a bookmark or a post."""
    is_quotable: bool
    analysis_id: int
    weight: float
    fresh_at: float
    read_at: float | None
    """None if no source dates it."""
    browsed_at: float | None
    standing: Standing
    emphasis: int
    interest: str | None
    """Its name as it stands in a sentence, if that may be given as a reason."""


class Placed(NamedTuple):
    """A page in an interest."""

    page_id: int
    interest_id: int
    name: str
    hidden: bool
    emphasis: int
    read_at: float | None


class Starter(NamedTuple):
    name: str
    analysis_id: int | None


class MappedInterest(TypedDict):
    id: str
    name: str
    entities: list[str]
    words: list[str]
    share: float
    pages: int
    examples: list[str]
    trend: list[int]
    """The pages last read in each of twelve weeks, oldest first."""
    direction: Direction | None
    """Of its share of the reading. None until there is enough reading to tell."""


class ShownInterest(MappedInterest):
    steer: int


class Node(TypedDict):
    id: str
    label: str
    kind: Literal["interest", "entity", "topic", "article"]
    interest: str
    """Its id."""
    x: float
    y: float
    size: float


class Edge(TypedDict):
    source: str
    target: str
    weight: float


class Picture(TypedDict):
    nodes: list[Node]
    edges: list[Edge]


class InterestMap(TypedDict):
    revision: int | None
    interests: list[MappedInterest]
    picture: Picture


class StarterChoice(TypedDict):
    name: str
    picked: bool


class Interests(TypedDict):
    interests: list[ShownInterest]
    picture: Picture
    starters: list[StarterChoice]
    working: bool
    """Whether PrIA is at work, or has pages yet to learn from."""
