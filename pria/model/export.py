"""PrIA's own export, as far as an import reads it. The first release wrote the required keys."""

from typing import NotRequired

from typing_extensions import TypedDict

from pria.model.cards import CardContent, Follow, Mute, Verdict
from pria.model.feeds import ChosenFeed
from pria.model.history import Signal


class ExportedVisit(TypedDict):
    at: float
    dwell: float | None
    signal: Signal
    source: str
    made_in: NotRequired[str | None]
    """For a like made in PrIA, its source's location, through which it can be taken back."""


class ExportedPage(TypedDict):
    id: int
    url: str | None
    title: str
    description: str
    body: str
    visits: list[ExportedVisit]
    key: NotRequired[str]
    certainty: NotRequired[float]
    hidden: NotRequired[bool]


class ExportedMark(TypedDict):
    title: str
    url: str
    opened: bool
    verdict: Verdict | None
    saved: bool
    key: NotRequired[str]
    saved_at: NotRequired[float | None]
    judged_at: NotRequired[float | None]
    card: NotRequired[CardContent]
    text: NotRequired[str]
    """Of a save that is kept offline."""


class ExportedPause(TypedDict):
    id: float
    start: list[float]
    end: list[float] | None


class ListedFeed(TypedDict):
    url: str
    title: str
    builtin: bool


class Belongings(TypedDict):
    version: str
    exported_at: str
    pages: list[ExportedPage]
    marks: list[ExportedMark]
    mutes: list[Mute]
    excluded: list[str]
    chosen_feeds: NotRequired[list[ChosenFeed]]
    follows: NotRequired[list[Follow]]
    steering: NotRequired[dict[str, int]]
    picked: NotRequired[list[str]]
    always: NotRequired[list[str]]
    pauses: NotRequired[list[ExportedPause]]
    forgotten: NotRequired[int]
    accounts: NotRequired[list[str]]


class OwnExport(Belongings):
    feeds: list[ListedFeed]
