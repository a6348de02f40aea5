"""What is particular to an item from Google News."""

import html
import re
from dataclasses import replace

from pria.news.entry import Entry, Headline
from pria.news.links import absolute, is_redirect, own_address
from pria.news.text import title_text

_MAX_MARKUP = 20_000
_LISTED = re.compile(r'<a href="([^"<>]*)"[^<>]*>([^<]*)</a>[^<]*<font[^<>]*>([^<]*)</font>')


def with_cluster(entry: Entry, description: str) -> Entry:
    """Take the publisher off the headline, and read the description as a list of headlines."""
    listed = [_headline(*parts) for parts in _LISTED.findall(description[:_MAX_MARKUP])]
    cluster = [headline for headline in listed if headline]
    own = next((h for h in cluster if entry.title == f"{h.title} - {h.source}"), None)
    source = entry.source or (own.source if own else _last_part(entry.title))
    title = entry.title.removesuffix(f" - {source}")
    related = tuple(h for h in cluster if (h.title, h.source) != (title, source))
    return replace(entry, title=title, source=source, summary="", related=related)


def _headline(link: str, title: str, source: str) -> Headline | None:
    url = absolute(html.unescape(link), "")
    if not url or not (title := title_text(title)):
        return None
    return Headline(title, title_text(source), own_address(url), url if is_redirect(url) else None)


def _last_part(title: str) -> str:
    return title.rpartition(" - ")[2] if " - " in title else ""
