"""Fetch an article's text: at the press of a button, or ahead for the day's main events."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.main_events import main_articles
from pria.assistant.network import open_gateway
from pria.assistant.recall import reader
from pria.assistant.recall.reader import Original
from pria.assistant.recall.texts import keep_text
from pria.errors import NetworkError
from pria.model.recall import Text
from pria.net.addresses import is_public_url
from pria.net.reply import Reply
from pria.news.article_text import article_in
from pria.store import article_texts, search
from pria.store.article_texts import ArticleText, feeds_listing
from pria.urls import page_key, url_key

if TYPE_CHECKING:
    from pria.net.gateway import Gateway

PURPOSE = "article text"
AT_ONCE = 5


def fetch_text(context: Context, story: int | None = None, url: str | None = None) -> Text:
    """The publisher sees this, so only the user's own press may lead here. It counts as reading."""
    if (known := reader.text_for(context, story, url))["state"] == "ready":
        return known
    original = reader.originals_of(context, story, url)[0]
    found = _fetched(context, original)
    if found.text and original.url:
        with context.store.transaction():
            if story is not None:
                opening = {"type": "open", "id": story, "url": original.url}
                apply_action(context, parse_action(opening))
            for page in search.at(context.store, page_key(original.url)):
                keep_text(context, page.id, found.text)
    return reader.shown(
        original, found, kept=bool(found.text and reader.save_of(context.store, story))
    )


def keep_offline(context: Context, story: int) -> Text:
    """Save a story with its text, which is fetched if PrIA does not have it."""
    store = context.store
    if (known := reader.text_for(context, story))["kept"]:
        return known
    if not reader.save_of(store, story):
        card = known["url"] and {"title": known["title"], "url": known["url"]}
        apply_action(context, parse_action({"type": "save", "id": story, "card": card}))
    original = reader.originals_of(context, story, None)[0]
    if not (found := reader.known_text(store, original.url)).text:
        found = _fetched(context, original)
    save = reader.save_of(store, story)
    return reader.shown(
        original, found, kept=bool(save and keep_text(context, -save.id, found.text))
    )


def fetch_main_texts(context: Context) -> None:
    """Promise 1: nothing here may look at what the user read, saved or forgot."""
    store = context.store
    wanted = {
        article_id: url
        for _, article_id, url in main_articles(context)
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


def _fetched(context: Context, original: Original) -> ArticleText:
    if not (url := original.url):
        return reader.known_text(context.store, None)
    is_at_home = any(not is_public_url(each) for each in feeds_listing(context.store, url_key(url)))
    with open_gateway(context) as gateway:
        reply = gateway.get(url, purpose=PURPOSE, public_only=is_public_url(url) or not is_at_home)
    return article_in(reply, url)
