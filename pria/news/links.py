"""Tells an article's own address from a redirect through Google, and unwraps it when it can."""

import base64
import re
from urllib.parse import parse_qs, urljoin, urlsplit

from pria.tracking import is_tracking
from pria.urls import clean_url

_GOOGLE = r"google\.[a-z]{2,3}(?:\.[a-z]{2})?"
_GOOGLE_NEWS = re.compile(rf"https?://news\.{_GOOGLE}[:/]")
_REDIRECT = re.compile(
    rf"https?://(?:(?:news|feedproxy|feedburner)\.{_GOOGLE}[:/]"
    rf"|(?:[^/]*\.)?{_GOOGLE}(?::\d+)?/+(?:url\b|amp/|news/url\b)"
    r"|(?:[^/]*\.)?(?:feedburner\.com|goo\.gl|g\.co|share\.google|search\.app|ampproject\.org)[:/]"
    # FeedBurner also serves under publishers' own names, such as feeds.example.com.
    r"|[^/]+/~r/[^?]*/~\d/)"
)
_PACKED_ADDRESS = re.compile(rb'\x08\x13"([\x00-\x7f]|[\x80-\xff][\x00-\x7f])(?=https?://)')
_MAX_WRAPPINGS = 3


def absolute(link: str, base: str) -> str | None:
    if not (link := link.strip()):
        return None
    try:
        if not link.startswith(("http://", "https://")):
            link = urljoin(base, link)
    except ValueError:
        return None
    return clean_url(link)


def fragment_of(link: str) -> str:
    """With its `#`; empty if there is none, or if it only counts readers."""
    fragment = link.strip().partition("#")[2].replace(" ", "%20")
    is_tag = all(is_tracking(part, "") for part in fragment.split("&"))
    return "" if is_tag or not fragment or not fragment.isprintable() else f"#{fragment}"


def is_google_news(url: str) -> bool:
    return bool(_GOOGLE_NEWS.match(url))


def is_redirect(url: str) -> bool:
    return bool(_REDIRECT.match(url))


def own_address(url: str | None) -> str | None:
    """Where a cleaned link leads, if that can be told without asking anyone."""
    for _ in range(_MAX_WRAPPINGS + 1):
        if url is None or not is_redirect(url):
            return url
        url = clean_url(_unwrapped(url))
    return None


def _unwrapped(url: str) -> str:
    parts = urlsplit(url)
    if parts.path.endswith("/url"):
        query = parse_qs(parts.query)
        return (query.get("url") or query.get("q") or [""])[0]
    return _unpacked(parts.path.rpartition("/")[2]) if is_google_news(url) else url


def _unpacked(article_id: str) -> str:
    """Until 2024 a Google News id was a protocol buffer with the address inside."""
    try:
        packed = base64.urlsafe_b64decode(article_id + "==")
        if not (found := _PACKED_ADDRESS.match(packed)):
            return ""
        length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(found[1]))
        return packed[found.end() : found.end() + length].decode()
    except ValueError:
        return ""
