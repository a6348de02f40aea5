"""Where the feed of a web page may be."""

import html
import re
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from pria.news.feed_addresses import feed_address
from pria.news.links import absolute

if TYPE_CHECKING:
    from pria.net.reply import Reply

_USUAL_PLACES = ("/feed", "/rss.xml", "/atom.xml", "/index.xml")
_MAX_TRIES = 4
_MAX_PAGE = 4_000_000
_LINK = re.compile(r"<link\s[^<>]{1,2000}>", re.I)
_ATTRIBUTE = re.compile(r"""\s(\w+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_FEED_TYPE = re.compile(r"application/(rss\+xml|atom\+xml|rdf\+xml|feed\+json)", re.I)
_YOUTUBE = re.compile(
    r"(?P<origin>https?://)(?:www\.|m\.)?youtube\.com/"
    r"(?:channel/(?P<channel>[\w-]+)|playlist\?(?:.*&)?list=(?P<playlist>[\w-]+))"
)


def known_feed(url: str) -> str | None:
    """Told without the page, which YouTube often hides behind a consent form."""
    if not (found := _YOUTUBE.match(url)):
        return None
    kind = "channel" if found["channel"] else "playlist"
    return f"{found['origin']}www.youtube.com/feeds/videos.xml?{kind}_id={found[kind]}"


def advertised(page: "Reply") -> list[str]:
    places = []
    for link in _LINK.findall(page.body[:_MAX_PAGE].decode(errors="replace")):
        values = {name.lower(): value.strip("\"'") for name, value in _ATTRIBUTE.findall(link)}
        place = absolute(html.unescape(values.get("href", "")), page.url)
        if place and _FEED_TYPE.match(values.get("type", "")):
            places.append(feed_address(place))
        elif place and values.get("rel") == "canonical":
            places.append(known_feed(place))
    found = sorted(filter(None, dict.fromkeys(places)), key=lambda place: "comments" in place)
    return found[:_MAX_TRIES]


def usual_places(page: "Reply") -> list[str]:
    return [urljoin(page.url, path) for path in _USUAL_PLACES]
