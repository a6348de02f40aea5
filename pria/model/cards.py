"""What a story looks like in every interface."""

from typing import Literal

# pydantic, which describes these in the API, refuses the standard one before Python 3.12.
from typing_extensions import TypedDict

from pria.news.story import Outlet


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
    verdict: Literal["like", "dislike"] | None
    saved: bool


class Digest(TypedDict):
    made_at: str | None
    personalised: bool
    notice: str | None
    cards: list[Card]
    total: int
    mutes: list[dict[str, str]]
