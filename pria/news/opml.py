"""Lists of subscriptions, in and out."""

import re
from collections.abc import Iterable
from html import escape

from pria.errors import FeedError, InputError, LimitError
from pria.model.feeds import Subscription
from pria.news.feed_addresses import as_echoed, feed_address
from pria.news.repair import decode, name_of, parse_xml
from pria.news.text import title_text

MAX_OPML_BYTES = 5_000_000

_ADDRESS = re.compile(r"xmlurl ?=(?!&quot;)", re.I)
_OPENING = re.compile(rb"[^<]{0,99}(?:<[?!][^>]*>\s*)*<opml\b", re.I)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)


def read_opml(content: bytes) -> tuple[list[Subscription], list[str]]:
    """The feeds, in folders or not, and the addresses that cannot be used."""
    if len(content) > MAX_OPML_BYTES:
        raise LimitError(f"The file is larger than {MAX_OPML_BYTES // 10**6} MB, the OPML limit.")
    try:
        text = decode(content)
    except FeedError as error:
        raise InputError(f"The file is not OPML. {error}") from error
    root = parse_xml(text)
    if root is None or name_of(root) != "opml":
        raise InputError("The file is not OPML. Export your subscriptions from your feed reader.")
    outlines = [{name.lower(): value for name, value in each.items()} for each in root.iter()]
    outlines = [values for values in outlines if "xmlurl" in values]
    if len(outlines) < len(_ADDRESS.findall(_COMMENT.sub("", text))):
        raise InputError(
            "The file's XML is broken, so that some of its feeds cannot be read. "
            "Look for a stray or curly quotation mark, or export it again."
        )
    feeds: dict[str, Subscription] = {}
    unusable = []
    for values in outlines:
        written = values["xmlurl"].strip()
        if url := feed_address(written):
            title = title_text(values.get("title") or values.get("text", ""))
            # Some readers put the address, and any key in it, where they have no title.
            feeds.setdefault(url, Subscription(url, "" if "://" in title else title))
        elif written:
            unusable.append(as_echoed(written))
    return list(feeds.values()), unusable


def write_opml(subscriptions: Iterable[Subscription]) -> str:
    outlines = "".join(
        f'    <outline type="rss" text="{escape(title)}" xmlUrl="{escape(url)}"/>\n'
        for url, title, _ in subscriptions
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n'
        f"  <head><title>PrIA</title></head>\n  <body>\n{outlines}  </body>\n</opml>\n"
    )


def is_opml(opening: bytes) -> bool:
    """By a file's first few kilobytes, in any encoding."""
    return bool(_OPENING.match(opening.replace(b"\0", b"")))
