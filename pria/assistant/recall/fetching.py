"""Fetch an article's text at the press of a button."""

from pria.assistant.context import Context
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.network import open_gateway
from pria.assistant.recall import reader
from pria.assistant.recall.fetching_ahead import PURPOSE
from pria.assistant.recall.reader import Original
from pria.assistant.recall.texts import keep_text
from pria.model.recall import Text
from pria.net.addresses import is_public_url
from pria.news.article_text import article_in
from pria.store import search
from pria.store.article_texts import ArticleText, feeds_listing
from pria.urls import page_key, url_key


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


def _fetched(context: Context, original: Original) -> ArticleText:
    if not (url := original.url):
        return reader.known_text(context.store, None)
    is_at_home = any(not is_public_url(each) for each in feeds_listing(context.store, url_key(url)))
    with open_gateway(context) as gateway:
        reply = gateway.get(url, purpose=PURPOSE, public_only=is_public_url(url) or not is_at_home)
    return article_in(reply, url)
