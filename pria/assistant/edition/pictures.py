"""Pictures for the main events. Every reader asks for the same ones (promise 1)."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.assistant.edition.main_events import MainEvent
from pria.assistant.network import open_gateway
from pria.errors import NetworkError
from pria.model.articles import Article
from pria.model.stories import Story
from pria.net.addresses import is_public_url
from pria.store import feeds, pictures
from pria.store.database import Store

if TYPE_CHECKING:
    from pria.net.gateway import Gateway

MAX_BYTES = 5_000_000
# For one story, one at each refresh, and each from another outlet where there is one.
ATTEMPTS = 3

_TYPES = ("image/jpeg", "image/png", "image/webp", "image/gif")
_AT_ONCE = 5


def picture(context: Context, picture_id: str) -> bytes | None:
    """A JPEG."""
    return pictures.get(context.store, int(picture_id), "large")


def small_picture(context: Context, picture_id: str) -> bytes | None:
    """A WebP, for phones."""
    return pictures.get(context.store, int(picture_id), "small")


def fetch_pictures(context: Context, events: list[MainEvent]) -> None:
    store = context.store
    wanted = [article for story, _ in events if (article := _to_ask(store, story))]
    if not wanted:
        return
    from pria.news.thumbnails import thumbnails

    addresses = [article.picture for article in wanted]
    public = [_is_public(store, article.feed_id) for article in wanted]
    with open_gateway(context) as gateway, ThreadPoolExecutor(_AT_ONCE) as workers:
        originals = workers.map(partial(_fetch, gateway), addresses, public)
        for article, original in zip(wanted, originals, strict=True):
            pictures.put(store, article.id, *(thumbnails(original) or (None, None)))


def _to_ask(store: Store, story: Story) -> Article | None:
    offered = [article for article in story.articles if article.picture]
    attempts = pictures.attempts(store, story.id)
    if pictures.has_succeeded(store, story.id) or sum(attempts.values()) >= ATTEMPTS:
        return None
    return min(offered, key=lambda article: attempts.get(article.id, 0), default=None)


def _is_public(store: Store, feed_id: int) -> bool:
    """Only a feed on the user's own network may point into it."""
    feed = feeds.get(store, feed_id)
    return not feed or feed.origin == "supplied" or is_public_url(feed.url)


def _fetch(gateway: "Gateway", url: str, public_only: bool) -> bytes:
    try:
        reply = gateway.get(
            url,
            purpose="picture",
            headers={"accept": ", ".join(_TYPES)},
            public_only=public_only,
            max_bytes=MAX_BYTES,
        ).checked()
    except NetworkError:
        return b""
    return reply.body if reply.headers.get("content-type", "").lower().startswith("image/") else b""
