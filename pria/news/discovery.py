"""From the address of a feed, or of a page that has one, to the feed."""

import html
import re
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from pria.errors import FeedError, NetworkError
from pria.news.links import absolute
from pria.news.parsing import WebPageError
from pria.news.plan import PURPOSE, feed_address
from pria.news.polling import Poll, poll_of

if TYPE_CHECKING:
    from pria.net.gateway import Gateway
    from pria.net.reply import Reply

_USUAL_PLACES = ("/feed", "/rss.xml", "/atom.xml", "/index.xml")
_MAX_TRIES = 4
_MAX_PAGE = 2_000_000
_LINK = re.compile(r"<link\s[^<>]{1,2000}>", re.I)
_ATTRIBUTE = re.compile(r"""\s(\w+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_FEED_TYPE = re.compile(r"application/(rss\+xml|atom\+xml|rdf\+xml|feed\+json)", re.I)


def find_feed(gateway: "Gateway", url: str, now: float) -> Poll:
    """A feed that fails gives a failed poll; a web page with no feed, a FeedError."""
    try:
        page = gateway.get(url, purpose=PURPOSE)
    except NetworkError as error:
        return Poll(url, error=str(error))
    try:
        return poll_of(url, page, now)
    except WebPageError:
        named = _advertised(page)
    except FeedError as error:
        return Poll(url, error=str(error))
    problem = "It names no feed; look for an RSS link on the site."
    for place in named[:_MAX_TRIES] or [urljoin(page.url, path) for path in _USUAL_PLACES]:
        try:
            reply = gateway.get(place, purpose=PURPOSE, public_only=page.public)
            return poll_of(place, reply.checked(), now)
        except (NetworkError, FeedError) as error:
            if named:
                problem = f"It names the feed {place}, which failed. {error}"
    raise FeedError(f"It is a web page, not a feed. {problem}")


def _advertised(page: "Reply") -> list[str]:
    places = []
    for link in _LINK.findall(page.body[:_MAX_PAGE].decode(errors="replace")):
        values = {name.lower(): value.strip("\"'") for name, value in _ATTRIBUTE.findall(link)}
        if _FEED_TYPE.match(values.get("type", "")):
            place = absolute(html.unescape(values.get("href", "")), page.url)
            places.append(place and feed_address(place))
    return sorted(filter(None, dict.fromkeys(places)), key=lambda place: "comments" in place)
