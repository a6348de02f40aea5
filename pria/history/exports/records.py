"""One record of a JSON export as a visit: Takeout, Safari, X, Facebook, Mastodon, wallabag."""

import hashlib
import html
import re
from contextlib import suppress
from typing import Any

from pria.dates import parse_date
from pria.markup import text_of_markup
from pria.mastodon_posts import first_link, plain_text, without_quote_fallback
from pria.model.history import Signal, Visit

Record = dict[str, Any]

_X_EPOCH = 1_288_834_974.657
_FIRST_DATED_X_ID = 30_000_000_000
_LINK = re.compile(r"https?://\S+")
_ADDRESSEES = re.compile(r"^(RT )?(@[\w.@-]+:?\s*)+")
_X_POST = re.compile(r"https?://(\w+\.)?(twitter|x)\.com/")
_MARKUP = re.compile(r"</\w+>|<(p|br|img|div|li)\b", re.IGNORECASE)
_NOT_FETCHED = re.compile(r"wallabag can.t retrieve|\[unable to retrieve full-text")


def takeout_visit(record: Record) -> Visit | None:
    if _text(record, "page_transition").upper() in ("RELOAD", "AUTO_SUBFRAME", "MANUAL_SUBFRAME"):
        return None
    return _visit(record)


def safari_visit(record: Record) -> Visit | None:
    if record.get("destination_url") or record.get("latest_visit_was_load_failure"):
        return None
    return _visit(record)


def x_post(record: Record) -> Visit:
    tweet = record.get("tweet", record)
    links = (_text(link, "expanded_url") for link in _list(tweet, "entities", "urls"))
    link = next((link for link in links if link and not _X_POST.match(link)), "")
    text = html.unescape(_text(tweet, "full_text") or _text(tweet, "text"))
    own = _x_address(_text(tweet, "id_str") or _text(tweet, "id"))
    return _post(link or own, text, parse_date(_text(tweet, "created_at")), "post")


def x_like(record: Record) -> Visit:
    """A like has no date, but the id of the post that was liked holds the post's."""
    post_id = _text(record, "like", "tweetId")
    is_dated = post_id.isdecimal() and len(post_id) < 20 and int(post_id) > _FIRST_DATED_X_ID
    at = (int(post_id) >> 22) / 1000 + _X_EPOCH if is_dated else None
    return _post(_x_address(post_id), html.unescape(_text(record, "like", "fullText")), at, "like")


def facebook_post(record: Record) -> Visit:
    attached = [item for part in _list(record, "attachments") for item in _list(part, "data")]
    link = next(filter(None, (_text(item, "external_context", "url") for item in attached)), "")
    texts = [_text(item, "external_context", "name") for item in attached]
    texts += [_text(item, "post") for item in _list(record, "data")]
    text, at = " ".join(map(_mended, texts)), parse_date(record.get("timestamp"))
    # The download gives a post no address of its own.
    digest = hashlib.sha256(f"{at} {text}".encode(errors="replace")).hexdigest()[:16]
    return _post(link, text, at, "post")._replace(
        key="" if link else f"facebook.com/me?id={digest}"
    )


def mastodon_post(record: Record) -> Visit | None:
    """A boost is a bare address, and a post to named people alone is a message."""
    if not isinstance(record.get("object"), dict):
        return None
    audience = [str(name) for field in ("to", "cc") for name in _list(record, field)]
    if audience and not any(name.endswith(("Public", "/followers")) for name in audience):
        return None
    content = without_quote_fallback(_text(record, "object", "content"))
    link, text = first_link(content), plain_text(content)
    own = _text(record, "object", "url") or _text(record, "object", "id")
    return _post(link or own, text, parse_date(record.get("published")), "post")


def wallabag_entry(record: Record) -> Visit:
    url = _text(record, "url") or _text(record, "given_url")
    at, text = parse_date(record.get("created_at")), saved_text(_text(record, "content"))
    return Visit(url, _text(record, "title"), at, signal="bookmark", text=text)


def saved_text(content: str) -> str:
    """An article as a read-later service keeps it: HTML, plain text, or an apology."""
    text = text_of_markup(content) if _MARKUP.search(content) else content
    return "" if _NOT_FETCHED.match(text) else text


def _visit(record: Record) -> Visit:
    return Visit(_text(record, "url"), _text(record, "title"), parse_date(record.get("time_usec")))


def _post(url: str, text: str, at: float | None, signal: Signal) -> Visit:
    return Visit(url, _ADDRESSEES.sub("", _LINK.sub("", text).strip()), at, signal=signal)


def _x_address(post_id: str) -> str:
    return post_id and f"https://x.com/i/web/status/{post_id}"


def _mended(text: str) -> str:
    """Facebook escapes each byte of UTF-8 as if it were a character."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


def _at(value: Any, keys: tuple[str, ...]) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(record: Any, *keys: str) -> str:
    value = _at(record, keys)
    return str(value).strip() if isinstance(value, str | int) else ""


def _list(record: Any, *keys: str) -> list[Any]:
    value = _at(record, keys)
    return value if isinstance(value, list) else []
