"""Mastodon posts that quote another."""

import re

_QUOTE_FALLBACK = re.compile(r"<(p|span)\s[^<>]*quote-inline[^<>]*>.*?(?:</a>\s*</\1>|\Z)", re.S)


def without_quote_fallback(markup: str) -> str:
    """Mastodon adds "RE:" and a link to a post that quotes another, for clients that cannot."""
    return _QUOTE_FALLBACK.sub("", markup)
