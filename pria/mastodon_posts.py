"""The HTML of a Mastodon post, which is the same in the API, an archive and a feed."""

import html
import re

_QUOTE_FALLBACK = re.compile(r"<(p|span)\s[^<>]*quote-inline[^<>]*>.*?(?:</a>\s*</\1>|\Z)", re.S)
_ANCHOR = re.compile(r"<a\s[^<>]*>")
_HREF = re.compile(r'href="([^"]+)"')
_BREAK = re.compile(r"</p>|<br[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")


def without_quote_fallback(markup: str) -> str:
    """Mastodon adds "RE:" and a link to a post that quotes another, for clients that cannot."""
    return _QUOTE_FALLBACK.sub("", markup)


def plain_text(markup: str) -> str:
    return html.unescape(_TAG.sub("", _BREAK.sub(" ", markup)))


def first_link(markup: str) -> str:
    """Mentions and hashtags are links too, and both have the class `mention`."""
    anchors = (each for each in _ANCHOR.findall(markup) if "mention" not in _HREF.sub("", each))
    return next((html.unescape(href[1]) for each in anchors if (href := _HREF.search(each))), "")
