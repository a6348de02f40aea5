"""What PrIA has learnt from a site, and the user's rule for it."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from pria.model.history import PageKind

SiteRule = Literal["auto", "always", "never"]


class SitePage(NamedTuple):
    title: str
    url: str | None
    kind: PageKind
    sensitive: bool
    last_read: float


class LearntPage(TypedDict):
    title: str
    url: str | None
    kind: PageKind
    sensitive: bool
    read_at: str


class ListedSite(TypedDict):
    site: str
    rule: SiteRule
    pages: int


class SiteReport(ListedSite):
    """Subdomains included."""

    kinds: dict[PageKind, int]
    latest: list[LearntPage]
