"""What a story looks like in every interface."""

from typing import Literal, TypedDict


class Coverage(TypedDict):
    title: str
    source: str
    site: str
    url: str
    via_google: str | None


class CardContent(Coverage):
    """The public part of a card, which is the same for everyone."""

    id: str
    summary: str
    published: str
    also: list[Coverage]
    entities: list[str]


class Card(CardContent):
    score: float
    why: str
    read: bool
    verdict: Literal["like", "dislike"] | None
    saved: bool


class Digest(TypedDict):
    made_at: str | None
    personalised: bool
    notice: str | None
    cards: list[Card]
    total: int
    mutes: list[dict[str, str]]
