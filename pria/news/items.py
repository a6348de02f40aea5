"""From the raw fields of an item, in any format, to an entry."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from pria.dates import parse_date
from pria.errors import FeedError
from pria.news.entry import Entry, Feed
from pria.news.google import with_cluster
from pria.news.links import absolute, is_google_news, is_redirect, own_address
from pria.news.text import MAX_TITLE, summary_text, tidy

MAX_ITEMS = 10_000

_STAND_IN_TITLE = 120


@dataclass(frozen=True)
class Item:
    title: str
    """Plain text."""
    links: list[str]
    """Best first. Any may be empty, relative or a redirect."""
    description: str
    """HTML."""
    dates: list[str]
    guid: str
    source: str = ""
    source_link: str = ""


def feed_of(title: str, home_link: str, items: Iterable[Item], base: str) -> Feed:
    found = list(islice(items, MAX_ITEMS + 1))
    if len(found) > MAX_ITEMS:
        raise FeedError(f"It has more than {MAX_ITEMS:,} items.")
    home = own_address(absolute(home_link, base))
    # Relative links in a feed that FeedBurner serves belong to the publisher's site.
    base = (home or "") if is_redirect(base) else base
    entries = [entry for item in found if (entry := _entry_of(item, base, home))]
    return Feed(title, entries, skipped=len(found) - len(entries))


def _entry_of(item: Item, base: str, home: str | None) -> Entry | None:
    links = [url for link in dict.fromkeys(item.links) if link and (url := absolute(link, base))]
    redirect = next(filter(is_redirect, links), None)
    from_google = bool(redirect and is_google_news(redirect))
    summary = "" if from_google else summary_text(item.description)
    title = item.title or tidy(summary, _STAND_IN_TITLE)
    if not (links and title):
        return None
    entry = Entry(
        title=title,
        url=next(filter(None, map(own_address, links)), None),
        summary="" if summary == title else summary,
        published=next(filter(None, map(parse_date, item.dates)), None),
        source=item.source if from_google else "",
        guid=tidy(item.guid, MAX_TITLE),
        via_google=redirect,
        home=own_address(absolute(item.source_link, "")) if from_google else home,
    )
    return with_cluster(entry, item.description) if from_google else entry
