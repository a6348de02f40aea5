"""The blind test, as it is kept and as it is shown."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

Ranker = Literal["pria", "google"]
Scores = dict[str, float]


class Item(TypedDict):
    id: str
    title: str
    source: str
    useful: bool


class Tab(TypedDict):
    name: str
    items: list[Item]
    done: bool
    """Whether the reader has judged all of it."""
    ranker: Ranker | None
    scores: Scores | None


class Round(TypedDict):
    id: str
    revealed: bool
    tabs: list[Tab]


class Totals(TypedDict):
    rounds: int
    pria: Scores
    google: Scores


class BlindTest(TypedDict):
    round: Round | None
    totals: Totals | None
    unavailable: str | None
    """Why a new round cannot start."""


class Headline(TypedDict):
    id: str
    title: str
    source: str
    site: str
    texts: list[str]
    """What a mute may match, as it would on the card."""


class KeptRound(TypedDict):
    id: str
    lists: list[tuple[Ranker, list[Headline]]]
    useful: list[str]
    marked: NotRequired[list[str]]
    """Judged either way."""
    scores: dict[Ranker, Scores] | None
    judged_before: list[str]
