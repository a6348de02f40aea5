"""Fetch the text of the day's main events before anyone asks for it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.assistant.edition.main_events import MainEvent
from pria.assistant.network import open_gateway
from pria.errors import NetworkError
from pria.net.addresses import is_public_url
from pria.net.reply import Reply
from pria.news.article_text import article_in
from pria.store import article_texts
from pria.store.article_texts import feeds_listing
from pria.urls import url_key

if TYPE_CHECKING:
    from pria.net.gateway import Gateway

PURPOSE = "article text"
AT_ONCE = 5


def fetch_main_texts(context: Context, events: list[MainEvent]) -> None:
    """Promise 1: nothing here may look at what the user read, saved or forgot."""
    store = context.store
    wanted = {
        article_id: url
        for _, article_id, url in (article for _, article in events if article)
        # A feed on the user's own network is private, so its links must not go out unasked.
        if is_public_url(url) in map(is_public_url, feeds_listing(store, url_key(url)))
        and article_texts.is_first_request(store, url, context.now())
        and not article_texts.at(store, url_key(url))
    }
    if not wanted:
        return
    with open_gateway(context) as gateway, ThreadPoolExecutor(AT_ONCE) as workers:
        ask = partial(reply_to, gateway, purpose=PURPOSE)
        replies = workers.map(lambda url: ask(url, public_only=is_public_url(url)), wanted.values())
        for (article_id, url), reply in zip(wanted.items(), replies, strict=True):
            if reply:
                article_texts.put(store, article_id, article_in(reply, url))


def reply_to(gateway: "Gateway", url: str, purpose: str, public_only: bool = True) -> Reply | None:
    """None if it may be worth asking again."""
    try:
        reply = gateway.get(url, purpose=purpose, public_only=public_only)
    except NetworkError:
        return None
    return reply if reply.status < 500 else None
