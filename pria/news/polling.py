"""Asks many feeds at once, and hands over each answer as it comes."""

import hashlib
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from email.utils import formatdate
from typing import TYPE_CHECKING, NamedTuple

from pria.dates import parse_date
from pria.errors import FeedError, NetworkError, WebPageError
from pria.net.addresses import redacted
from pria.news.discovery import advertised, usual_places
from pria.news.entry import Feed

if TYPE_CHECKING:
    from pria.net.gateway import Gateway
    from pria.net.reply import Reply

PURPOSE = "feed"
AT_ONCE = 64

# Parsing gains nothing from threads, and a parsed document is many times its size.
_ONE_PARSER = threading.Lock()


class Question(NamedTuple):
    url: str
    last_hash: bytes | None = None
    since: float | None = None
    """For If-Modified-Since. No ETag is sent: a server can give each reader their own."""
    may_be_a_page: bool = False


@dataclass(frozen=True)
class Poll:
    url: str
    feed: Feed | None = None
    """None if the poll failed, or nothing has changed."""
    body_hash: bytes | None = None
    error: str | None = None
    retry_at: float | None = None
    moved_to: str | None = None
    """Where permanent redirects led."""
    found_at: str | None = None
    """The feed's address, if the one asked was a web page's."""
    reached: bool = True
    """Whether any server answered."""


def poll_all(gateway: "Gateway", questions: Iterable[Question], now: float) -> Iterator[Poll]:
    """In the order asked. Articles' ids break ties, so must not depend on who answers first."""
    workers = ThreadPoolExecutor(AT_ONCE)
    try:
        yield from workers.map(lambda question: _guarded(gateway, question, now), questions)
    finally:
        workers.shutdown(cancel_futures=True)


def poll(gateway: "Gateway", question: Question, now: float) -> Poll:
    """A feed that fails gives a failed poll; a web page with no feed, a WebPageError."""
    url, since = question.url, question.since
    headers = {"If-Modified-Since": formatdate(since, usegmt=True)} if since else {}
    try:
        reply = gateway.get(url, purpose=PURPOSE, headers=headers)
    except NetworkError as error:
        return Poll(url, error=str(error), reached=False)
    if since and reply.status == 304:
        # With our clock ahead of the server's, every feed would seem unchanged.
        is_ahead = (parse_date(reply.headers.get("date", "")) or since) < since
        return poll(gateway, question._replace(since=None), now) if is_ahead else Poll(url)
    try:
        return _read(url, reply, question.last_hash)
    except WebPageError:
        if not question.may_be_a_page:
            raise
    except (NetworkError, FeedError) as error:
        return Poll(url, error=str(error), retry_at=reply.retry_at(now))
    return _feed_of_page(gateway, url, reply)


def _guarded(gateway: "Gateway", question: Question, now: float) -> Poll:
    try:
        return poll(gateway, question, now)
    except WebPageError as error:
        return Poll(question.url, error=str(error))
    except Exception as error:
        # Strangers write these replies. One that finds a fault here must not stop every refresh.
        problem = f"A fault in PrIA kept it from being read ({type(error).__name__})."
        return Poll(question.url, error=problem)


def _read(url: str, reply: "Reply", last_hash: bytes | None = None) -> Poll:
    body_hash = hashlib.sha256(reply.checked().body).digest()
    if body_hash == last_hash:
        return Poll(url, moved_to=reply.moved_to)
    with _ONE_PARSER:
        from pria.news.parsing import parse_feed

        feed = parse_feed(reply.body, reply.url, reply.headers.get("content-type", ""))
    return Poll(url, feed, body_hash, moved_to=reply.moved_to)


def _feed_of_page(gateway: "Gateway", url: str, page: "Reply") -> Poll:
    named, problem = advertised(page), "It names no feed; look for an RSS link on the site."
    for place in named or usual_places(page):
        try:
            found = _read(url, gateway.get(place, purpose=PURPOSE, public_only=page.public))
            return replace(found, moved_to=None, found_at=place)
        except (NetworkError, FeedError) as error:
            if named:
                problem = f"It names the feed {redacted(place)}, which failed. {error}"
    raise WebPageError(f"It is a web page, not a feed. {problem}")
