"""Asks every feed at once, and hands over each answer as it comes."""

import hashlib
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pria.errors import FeedError, NetworkError
from pria.news.entry import Feed
from pria.news.plan import PURPOSE

if TYPE_CHECKING:
    from pria.net.gateway import Gateway
    from pria.net.reply import Reply

# More than the built-in feeds, so that none of them waits for another.
AT_ONCE = 64

# Parsing gains nothing from threads, and a parsed document is many times its size.
_ONE_PARSER = threading.Lock()


@dataclass(frozen=True)
class Poll:
    url: str
    feed: Feed | None = None
    """None if the poll failed, or brought the same bytes as last time."""
    body_hash: bytes | None = None
    error: str | None = None
    retry_at: float | None = None


def poll_all(
    gateway: "Gateway", last_hashes: Mapping[str, bytes | None], now: float
) -> Iterator[Poll]:
    workers = ThreadPoolExecutor(AT_ONCE)
    try:
        for done in as_completed(
            workers.submit(_poll, gateway, url, last, now) for url, last in last_hashes.items()
        ):
            yield done.result()
    finally:
        workers.shutdown(cancel_futures=True)


def poll_of(url: str, reply: "Reply", now: float, last_hash: bytes | None = None) -> Poll:
    """Raises FeedError if the server sent something other than a feed."""
    try:
        body_hash = hashlib.sha256(reply.checked().body).digest()
    except NetworkError as error:
        return Poll(url, error=str(error), retry_at=reply.retry_at(now))
    if body_hash == last_hash:
        return Poll(url)
    with _ONE_PARSER:
        from pria.news.parsing import parse_feed

        feed = parse_feed(reply.body, reply.url, reply.headers.get("content-type", ""))
    return Poll(url, feed, body_hash)


def _poll(gateway: "Gateway", url: str, last_hash: bytes | None, now: float) -> Poll:
    # No ETag or If-Modified-Since: a server can give each reader their own, like a cookie.
    try:
        return poll_of(url, gateway.get(url, purpose=PURPOSE), now, last_hash)
    except (NetworkError, FeedError) as error:
        return Poll(url, error=str(error))
    except Exception as error:
        # Strangers write these replies. One that finds a fault here must not stop every refresh.
        return Poll(url, error=f"A fault in PrIA kept it from being read ({type(error).__name__}).")
