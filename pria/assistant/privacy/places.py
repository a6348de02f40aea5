"""What a person means by an address that they type: a page, a section or a site."""

import re
from typing import Literal, NamedTuple

from pria.errors import InputError
from pria.sites import is_public_suffix
from pria.store import pages
from pria.store.database import Store
from pria.urls import page_key, parent_sites, typed_site, typed_url, url_key

_BELOW_THE_HOST = re.compile(r"[/?]")


class Place(NamedTuple):
    kind: Literal["page", "section", "site"]
    name: str
    """A site's name; a page's key; the key of a section's front page, in lower case."""

    @classmethod
    def excluded(cls, name: str) -> "Place":
        return cls("section" if _BELOW_THE_HOST.search(name) else "site", name)

    def covers(self, key: str, site: str) -> bool:
        if self.kind == "site":
            return self.name in parent_sites(site)
        if self.kind == "page":
            return key == self.name
        rest = key.lower().removeprefix(self.name)
        return len(rest) < len(key) and rest[:1] in ("", "/", "?", "&")


def to_forget(typed: str) -> Place:
    """A bare name is a site. Anything written as an address is one page, a front page too."""
    url, site = typed_url(typed.strip().lstrip("*.")), typed_site(typed)
    if not (url and site):
        raise InputError(f"{typed!r} is neither a page's address nor a site such as bbc.co.uk.")
    if _BELOW_THE_HOST.search(typed):
        return Place("page", page_key(url))
    return Place("site", site)


def to_exclude(typed: str) -> Place:
    """With a path, it is that section and all below it."""
    url, site = typed_url(typed.strip().lstrip("*.").removesuffix("*")), typed_site(typed)
    if not (url and site):
        raise InputError(
            f"{typed!r} is not a site to exclude. Write it like example.org or example.org/health."
        )
    if not _BELOW_THE_HOST.search(url_key(url)):
        return Place("site", site)
    # Stored keys hold no secrets. But a front page with a search on it is not the whole site.
    key = page_key(url)
    return Place("section", (key if _BELOW_THE_HOST.search(key) else url_key(url)).lower())


def is_many_sites(store: Store, place: Place) -> bool:
    """One slip such as "com" would erase most of the history. But gov.uk is also a site."""
    is_suffix = place.kind == "site" and is_public_suffix(place.name)
    return is_suffix and not pages.has_site(store, place.name)


def refuse_many_sites(store: Store, place: Place, typed: str) -> None:
    if is_many_sites(store, place) and f"www.{place.name}" not in typed.lower():
        advice = f"Many unrelated sites end in {place.name}. Name one, such as bbc.co.uk."
        own = f" If it is a site too, write www.{place.name}." if "." in place.name else ""
        raise InputError(advice + own)
