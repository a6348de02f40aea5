"""Pages as the store gives them out."""

from typing import NamedTuple

from pria.model.cards import Verdict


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
    sensitive: bool | None = None
    """None until the page has been judged."""
    interest: str | None = None
