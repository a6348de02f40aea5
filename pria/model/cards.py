"""What a story looks like in every interface."""

from typing import Literal

from typing_extensions import TypedDict

from pria.model.stories import Outlet

Verdict = Literal["like", "dislike"]
MuteKind = Literal["source", "entity", "phrase"]
FollowKind = Literal["phrase", "thread", "feed"]
Section = Literal["top", "following", "picks", "more"]


class CardContent(Outlet):
    """The public part of a card, which is the same for everyone."""

    id: str
    summary: str
    published: str
    also: list[Outlet]
    entities: list[str]


class CardThread(TypedDict):
    id: str
    title: str
    stories: int
    followed: bool


class Card(CardContent):
    outlets: int
    score: float
    why: str
    read: bool
    verdict: Verdict | None
    saved: bool
    section: Section | None
    """None outside the edition."""
    seen: bool
    version: int
    update: bool
    """Whether something has happened since the reader first knew the story."""
    previously: str | None
    thread: CardThread | None
    picture: str | None
    discussion: str | None


class SeenCard(Card):
    seen_at: str


class Mute(TypedDict):
    kind: MuteKind
    value: str


class CountedMute(Mute):
    hides: int


class Follow(TypedDict):
    kind: FollowKind
    value: str
    title: str
    alert: bool


class CountedFollow(Follow):
    stories: int


class Digest(TypedDict):
    """The edition's `size` cards, then as many more as were asked for."""

    made_at: str | None
    edition: str | None
    size: int
    newer: bool
    away_days: int
    personalised: bool
    notice: str | None
    cards: list[Card]
    total: int
    mutes: list[Mute]
    follows: list[Follow]


def outlet_of(card: Outlet) -> Outlet:
    """Its lead article alone."""
    return {
        "title": card["title"],
        "source": card["source"],
        "site": card["site"],
        "url": card["url"],
        "direct": card["direct"],
        "via_google": card["via_google"],
    }
