"""An address in the pieces that the filter looks at, and the name that the history gives it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from pria.history.vocabulary import words_of
from pria.urls import clean_url, site_of, url_key, without_secrets

_PAGE_ENDING = re.compile(r"\.(s?html?|php|aspx?|jsp|do|action|cgi|pdf)$")


class Address(NamedTuple):
    site: str
    path: str
    segments: list[str]
    query: str

    @classmethod
    def of(cls, cleaned_url: str, site: str) -> "Address":
        address, _, query = cleaned_url.partition("?")
        path = unquote("/" + address.split("/", 3)[3]).lower()
        segments = [_PAGE_ENDING.sub("", part) for part in path.split("/") if part]
        return cls(site, path, segments, query)

    def slug(self) -> list[str]:
        """The words of the wordiest segment, and of the last if they tie."""
        words = ([w for w in words_of(part) if w.isalpha()] for part in reversed(self.segments))
        return max(words, key=len, default=[])


class Place(NamedTuple):
    key: str
    url: str
    site: str
    address: Address


def locate(url: str) -> Place | None:
    """How the history names an address. Clues come from the whole of it, secrets included."""
    cleaned = clean_url(url)
    if cleaned is None:
        return None
    kept, site = without_secrets(cleaned), site_of(cleaned)
    return Place(url_key(kept), kept, site, Address.of(cleaned, site))
