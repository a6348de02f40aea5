"""A reply's bytes in, a feed out, or the reason why it is not one."""

import re

from pria.errors import FeedError, WebPageError
from pria.news.entry import Feed
from pria.news.json_feed import read_json_feed
from pria.news.repair import decode, name_of, parse_xml
from pria.news.xml_feed import ROOTS, read_xml_feed

_HTML = re.compile(r"<(!doctype html|html|meta|script|div)\b", re.I)
_FEED_ROOT = re.compile(r"<(rss|feed|rdf:RDF)[\s>]")
_ITEM_END = re.compile(r"</(item|entry|channel|feed)\s*>")
_OPENING = 4000


def parse_feed(body: bytes, url: str, content_type: str = "") -> Feed:
    text = decode(body, content_type)
    if not text:
        raise FeedError("The reply is empty.")
    if text.startswith("{"):
        return read_json_feed(text, url)
    # A server's warnings, in HTML, sometimes come before the feed.
    if start := _FEED_ROOT.search(text, 0, _OPENING):
        text = text[start.start() :]
    elif _HTML.search(text, 0, _OPENING):
        raise WebPageError("It is a web page, not a feed.")
    root = parse_xml(_whole_items(text))
    if root is not None and name_of(root) in ROOTS:
        return read_xml_feed(root, url)
    if root is not None and name_of(root) == "opml":
        raise FeedError("It is a list of feeds (OPML). Save it, and add the file.")
    raise FeedError("It is not RSS, Atom or JSON Feed.")


def _whole_items(text: str) -> str:
    """In a feed that was cut short, the last item may have half an address."""
    start = max(map(text.rfind, ("<item>", "<item ", "<entry>", "<entry ")))
    is_open = start > 0 and not _ITEM_END.search(text, start)
    return text[:start] if is_open else text
