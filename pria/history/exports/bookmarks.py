"""Bookmarks as every browser exports them, and Pocket's older HTML export."""

import re
from collections.abc import Iterator
from typing import TextIO

from lxml import etree

from pria.dates import parse_date
from pria.model.history import Visit

_SIGNATURE = re.compile(
    r"netscape-bookmark-file|<a\s[^<>]*\b(add_date|time_added)\s*=|<dt>\s*<a\s"
    r"|<title>\s*(pocket|instapaper)\W+export",
    re.IGNORECASE,
)


def is_bookmarks(head: str) -> bool:
    return bool(_SIGNATURE.search(head))


def read_bookmarks(text: TextIO) -> Iterator[Visit]:
    links = _Links()
    parser = etree.HTMLParser(target=links, huge_tree=True)
    while chunk := text.read(1 << 16):
        parser.feed(chunk)
        # The last link may still be waiting for its title or description.
        yield from links.found[:-1]
        del links.found[:-1]
    parser.close()
    yield from links.found


class _Links:
    """A parser target, so that no tree is built. The format never closes <DT> or <DD>."""

    def __init__(self) -> None:
        self.found: list[Visit] = []
        self._field: str | None = None
        self._follows_link = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "a":
            at = parse_date(attributes.get("add_date") or attributes.get("time_added"))
            self.found.append(Visit(attributes.get("href", "").strip(), "", at, signal="bookmark"))
            self._field, self._follows_link = "title", True
        elif tag == "dd" and self._follows_link:
            self._field = "description"
        elif tag in ("dt", "dl", "li", "h1", "h3"):
            self._field, self._follows_link = None, False

    def end(self, tag: str) -> None:
        if tag == "a":
            self._field = None

    def data(self, text: str) -> None:
        if self._field and len(so_far := getattr(self.found[-1], self._field)) < 2000:
            self.found[-1] = self.found[-1]._replace(**{self._field: so_far + text})

    def close(self) -> None:
        pass
