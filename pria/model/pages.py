"""Pages as the store gives them out."""

from typing import NamedTuple

from typing_extensions import TypedDict

from pria.model.cards import Verdict
from pria.model.history import Signal


class PageAddress(NamedTuple):
    id: int
    url: str
    site: str


class ReadPage(NamedTuple):
    """A page with its visits summed up. A like or bookmark from anywhere is the verdict "like"."""

    title: str
    url: str | None
    site: str
    analysis_id: int
    dwell: float | None
    visits: int
    verdict: Verdict | None


class ExportedVisit(TypedDict):
    at: float
    dwell: float | None
    signal: Signal
    source: str


class ExportedPage(TypedDict):
    id: int
    url: str | None
    title: str
    description: str
    body: str
    visits: list[ExportedVisit]
