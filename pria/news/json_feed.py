"""JSON Feed, versions 1 and 1.1."""

import html
import json
from typing import Any

from pria.errors import FeedError
from pria.news.entry import Feed
from pria.news.items import Item, feed_of
from pria.news.text import title_text


def read_json_feed(text: str, base: str) -> Feed:
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise FeedError("It is JSON that is broken or cut short.") from error
    if not isinstance(document.get("items"), list):
        raise FeedError("It is JSON, but not a JSON Feed.")
    items = (_item(fields if isinstance(fields, dict) else {}) for fields in document["items"])
    title = title_text(_text(document, "title"))
    return feed_of(title, _text(document, "home_page_url"), items, base)


def _item(fields: dict[str, Any]) -> Item:
    guid = _text(fields, "id")
    plain = _text(fields, "summary") or _text(fields, "content_text")
    return Item(
        title=title_text(_text(fields, "title")),
        links=[_text(fields, "url"), _text(fields, "external_url"), guid if "://" in guid else ""],
        description=html.escape(plain) or _text(fields, "content_html"),
        dates=[_text(fields, "date_published"), _text(fields, "date_modified")],
        guid=guid,
        content=_text(fields, "content_html") or html.escape(_text(fields, "content_text")),
        picture=_text(fields, "image") or _text(fields, "banner_image"),
    )


def _text(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    # JSON can spell half of a surrogate pair, which cannot be stored.
    return str(value).encode(errors="ignore").decode() if isinstance(value, str | int) else ""
