"""The profile's pages, and its interests as they are shown."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

Standing = Literal["new", "active", "core"]


class Member(NamedTuple):
    """A page in the graph."""

    id: int
    title: str
    analysis_id: int
    weight: float
    fresh_at: float
    last_read: float
    standing: Standing
    emphasis: int


class Starter(NamedTuple):
    name: str
    analysis_id: int | None


class _Interest(TypedDict):
    id: str
    name: str
    entities: list[str]
    words: list[str]
    share: float
    pages: int
    examples: list[str]
    trend: list[int]


class MappedInterest(_Interest):
    page_ids: list[int]


class ShownInterest(_Interest):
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
