"""What a story looks like in every interface."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from pria.model.stories import Outlet

Verdict = Literal["like", "dislike"]
MuteKind = Literal["source", "entity", "phrase"]


class CardContent(Outlet):
    """The public part of a card, which is the same for everyone."""

    id: str
    summary: str
    published: str
    also: list[Outlet]
    entities: list[str]


class Card(CardContent):
    score: float
    why: str
    read: bool
    verdict: Verdict | None
    saved: bool


class Mute(TypedDict):
    kind: MuteKind
    value: str


class Digest(TypedDict):
    made_at: str | None
    personalised: bool
    notice: str | None
    cards: list[Card]
    total: int
    mutes: list[Mute]


class RankedCard(NamedTuple):
    """A story of the last ranking."""

    story_id: int
    analysis_id: int
    content: CardContent
    why: str
    at_google: int | None


class MarkedCard(NamedTuple):
    story_id: int
    content: CardContent
    why: str
    opened: bool
    verdict: Verdict | None
    saved_at: float | None


class Ranking(TypedDict):
    """When the last ranking was made, and from what."""

    made_at: float
    personalised: bool
    inputs: dict[str, int]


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
