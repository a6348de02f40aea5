"""All the news, beyond the edition."""

from typing import NamedTuple

from typing_extensions import TypedDict

from pria.model.cards import Card


class News(TypedDict):
    cards: list[Card]
    total: int


class FeedInPool(NamedTuple):
    id: int
    title: str
    subject: str
    stories: int


class ListedFeed(TypedDict):
    id: str
    title: str
    stories: int
    followed: bool


class Subject(TypedDict):
    name: str
    stories: int
    feeds: list[ListedFeed]


class Day(TypedDict):
    day: str
    cards: list[Card]


class Timeline(TypedDict):
    id: str
    title: str
    followed: bool
    days: list[Day]
