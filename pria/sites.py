"""Where a host's name stops being its owner's, by the Public Suffix List that the library ships."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList


def domain_of(site: str) -> str:
    """The name that was registered: `bbc.co.uk` for `news.bbc.co.uk`. Else the site itself."""
    is_number = ":" in site or site.rpartition(".")[2].isdigit()
    return site if is_number else _suffixes().privatesuffix(site) or site


def is_public_suffix(site: str) -> bool:
    """Whether anyone may register under it, as under `com` and `co.uk`.

    A few are also sites: `www.gov.uk` is one.
    """
    return bool(_suffixes().is_public(site))


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    # Without the hosting companies' entries, so that all of `blogspot.com` is one site to forget.
    return PublicSuffixList(only_icann=True)
