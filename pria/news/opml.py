"""Lists of subscriptions, in and out."""

import re
from collections import defaultdict
from collections.abc import Iterable
from html import escape
from textwrap import indent

from pria.errors import FeedError, InputError, LimitError
from pria.model.feeds import Subscription
from pria.news.feed_addresses import as_echoed, feed_address
from pria.news.repair import Element, decode, name_of, parse_xml
from pria.news.text import title_text

MAX_OPML_BYTES = 5_000_000

_ADDRESS = re.compile(r"xmlurl ?=(?!&quot;)", re.I)
_OPENING = re.compile(rb"[^<]{0,99}(?:<[?!][^>]*>\s*)*<opml\b", re.I)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)


def read_opml(content: bytes) -> tuple[list[Subscription], list[str]]:
    """The feeds, each with its folder as its subject, and the addresses that cannot be used."""
    if len(content) > MAX_OPML_BYTES:
        raise LimitError(f"The file is larger than {MAX_OPML_BYTES // 10**6} MB, the OPML limit.")
    try:
        text = decode(content)
    except FeedError as error:
        raise InputError(f"The file is not OPML. {error}") from error
    root = parse_xml(text)
    if root is None or name_of(root) != "opml":
        raise InputError("The file is not OPML. Export your subscriptions from your feed reader.")
    outlines = [each for each in root.iter() if "xmlurl" in _values(each)]
    if len(outlines) < len(_ADDRESS.findall(_COMMENT.sub("", text))):
        raise InputError(
            "The file's XML is broken, so that some of its feeds cannot be read. "
            "Look for a stray or curly quotation mark, or export it again."
        )
    feeds: dict[str, Subscription] = {}
    unusable = []
    for outline in outlines:
        written = _values(outline)["xmlurl"].strip()
        if url := feed_address(written):
            feeds.setdefault(url, Subscription(url, _title(outline), _title(outline.getparent())))
        elif written:
            unusable.append(as_echoed(written))
    return list(feeds.values()), unusable


def write_opml(subscriptions: Iterable[Subscription]) -> str:
    folders: dict[str, str] = defaultdict(str)
    for url, title, subject in subscriptions:
        folders[subject] += (
            f'    <outline type="rss" text="{escape(title)}" xmlUrl="{escape(url)}"/>\n'
        )
    outlines = "".join(
        f'    <outline text="{escape(name)}">\n{indent(feeds, "  ")}    </outline>\n'
        if name
        else feeds
        for name, feeds in folders.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n'
        f"  <head><title>PrIA</title></head>\n  <body>\n{outlines}  </body>\n</opml>\n"
    )


def is_opml(opening: bytes) -> bool:
    """By a file's first few kilobytes, in any encoding."""
    return bool(_OPENING.match(opening.replace(b"\0", b"")))


def _values(outline: Element) -> dict[str, str]:
    return {name.lower(): value for name, value in outline.items()}


def _title(outline: Element | None) -> str:
    values = {} if outline is None else _values(outline)
    title = title_text(values.get("title") or values.get("text", ""))
    # Some readers put the address, and any key in it, where they have no title.
    return "" if "://" in title else title
