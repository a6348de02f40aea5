"""From the raw fields of an item, in any format, to an entry."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urljoin

from pria.dates import parse_date
from pria.errors import FeedError
from pria.news.entry import Entry, Feed
from pria.news.google import with_cluster
from pria.news.links import absolute, fragment_of, is_google_news, is_redirect, own_address
from pria.news.summaries import summary_text
from pria.news.text import MAX_MARKUP, MAX_TITLE, tidy
from pria.urls import site_of

MAX_ITEMS = 10_000

_STAND_IN_TITLE = 120
_SHARED_LINK = re.compile(r'<a href="([^"<>]+)">\[link\]</a>')
_IMAGE = re.compile(r"""<img\s[^<>]*?\bsrc=["']([^"'<>]+)[^<>]*""", re.I)
_NO_PICTURE = re.compile(
    r"""(width|height)=["']?\d\d?\b|pixel|emoji|avatar|/~r/|\.(gif|svg)\b""", re.I
)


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
    content: str = ""
    """HTML."""
    picture: str = ""
    comments: str = ""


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
    links = [url for link in dict.fromkeys(item.links) if (url := absolute(link, base))]
    redirect = next(filter(is_redirect, links), None)
    from_google = bool(redirect and is_google_news(redirect))
    summary = "" if from_google else summary_text(item.description)
    title = item.title or tidy(summary, _STAND_IN_TITLE)
    if not (links and title):
        return None
    url, discussion = _article_and_discussion(
        item, next(filter(None, map(own_address, links)), None)
    )
    written = next((link for link in item.links if "#" in link and absolute(link, base) == url), "")
    entry = Entry(
        title=title,
        url=url and url + fragment_of(written),
        summary="" if summary == title else summary,
        published=next(filter(None, map(parse_date, item.dates)), None),
        source=item.source if from_google else "",
        guid=tidy(item.guid, MAX_TITLE),
        via_google=redirect,
        home=own_address(absolute(item.source_link, "")) if from_google else home,
        picture=None if from_google else _picture(item, url or base),
        discussion=discussion,
        content="" if from_google or discussion else item.content or item.description,
    )
    return with_cluster(entry, item.description) if from_google else entry


def _article_and_discussion(item: Item, url: str | None) -> tuple[str | None, str | None]:
    """Most aggregators link the article and name the comments. Reddit does the reverse."""
    comments = own_address(absolute(item.comments, ""))
    if shared := _SHARED_LINK.search(item.description[-MAX_MARKUP:]):
        article = own_address(absolute(html.unescape(shared[1]), ""))
        if article and not site_of(article).endswith(("reddit.com", "redd.it")):
            url, comments = article, url
    return url, comments if url and comments and site_of(comments) != site_of(url) else None


def _picture(item: Item, base: str) -> str | None:
    link = item.picture
    if not link:
        images = _IMAGE.finditer(item.description[:MAX_MARKUP] + item.content[:MAX_MARKUP])
        link = next(
            (html.unescape(each[1]) for each in images if not _NO_PICTURE.search(each[0])), ""
        )
    # Not cleaned, since image servers sign their parameters.
    if not (cleaned := absolute(link, base)) or is_redirect(cleaned):
        return None
    return link if link.startswith(("http://", "https://")) else urljoin(base, link.strip())
