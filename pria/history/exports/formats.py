"""Know an export by how it begins, and choose its reader."""

import io
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, NamedTuple, TextIO

from pria.errors import LimitError
from pria.history.exports import records
from pria.history.exports.bookmarks import is_bookmarks, read_bookmarks
from pria.history.exports.members import MAX_RECORD_LENGTH
from pria.history.exports.records import Record
from pria.history.exports.tables import layout_of, read_table
from pria.model.history import Visit

# A file with more is no text.
_STRAY_NULS = 20

WHAT_TO_EXPORT = (
    "PrIA imports a browser's history database or bookmarks (HTML), Google Takeout's Chrome "
    "history, Safari's export, an archive from X, Facebook, Mastodon or wallabag, and any CSV with "
    "a URL column, such as Pocket's or Instapaper's."
)


class Format(NamedTuple):
    name: str
    read: Callable[[IO[bytes]], Iterator[Visit]]


class Unusable(NamedTuple):
    """A file that is recognised and holds no reading: what it is, and what to export instead."""

    advice: str


# A format's name, what its beginning holds, where its list of records opens, and their reader.
_JSON_FORMATS = (
    ("X posts", r"\Awindow\.YTD\.tweets?\.part", r"\[", records.x_post),
    ("X likes", r"\Awindow\.YTD\.like\.part", r"\[", records.x_like),
    ("Google Takeout history", r"\A\{", r'"Browser History"\s*:\s*\[', records.takeout_visit),
    ("Safari history", r'"(time_usec|data_type)"', r'"history"\s*:\s*\[', records.safari_visit),
    (
        "Mastodon posts",
        r'"(outbox\.json|Create|Announce)"',
        r'"orderedItems"\s*:\s*\[',
        records.mastodon_post,
    ),
    (
        "wallabag",
        r'"is_(archived|starred)"|"url"(?s:.*)"content"\s*:\s*"',
        r"\A\[",
        records.wallabag_entry,
    ),
    (
        "Facebook posts",
        r'"timestamp"(?s:.*)"(post|external_context|update_timestamp|attachments)"\s*:'
        r'|"(post|external_context)"\s*:(?s:.*)"timestamp"',
        r'\A\[|"status_updates(_v2)?"\s*:\s*\[',
        records.facebook_post,
    ),
)
_UNUSABLE = {
    r"\Awindow\.": "a part of an X archive without posts or likes. Import the whole archive, or "
    "its tweets.js and like.js.",
    r'\A\{(?s:.*)"orderedItems"': "a list of Mastodon likes or bookmarks, which are bare addresses "
    "without text. Import the archive's outbox.json, or run `pria connect mastodon` to get them.",
    r'\A\{\s*"\w+_v2"': "a part of a Facebook download without your posts. Download your posts as "
    "JSON, and import the archive or its your_posts files.",
    r'\A\{(?s:.*)"(roots|guid)"\s*:': "a browser's own file of bookmarks. Export them as HTML from "
    "its bookmark manager, and import that.",
    r"(?i)<opml\b": "a list of feeds (OPML). Follow them with `pria feeds add`.",
    r"<(rss|feed|rdf:RDF)\b|jsonfeed\.org": "a feed. Follow its address with `pria feeds add`.",
    r"\A<": "a web page, not a file of bookmarks. If it came from Facebook or Google Takeout, ask "
    f"for JSON instead of HTML. {WHAT_TO_EXPORT}",
    r'\A(\{\s*["}]|\[\s*[]{["\d])': f"JSON that holds no history or posts. {WHAT_TO_EXPORT}",
}


def recognise(opening_bytes: bytes, note: Callable[[str], None]) -> Format | Unusable | None:
    """The reader will `note` what the user should know, as the rest of a sentence on the file."""
    encoding = json.detect_encoding(opening_bytes)
    head = opening_bytes.decode(encoding, "replace").lstrip()
    if head.count("\0") > _STRAY_NULS:
        return None
    if head.startswith(("{", "[", "window.")):
        for format_name, signature, opening, read in _JSON_FORMATS:
            if re.search(opening, head) and re.search(signature, head):
                return Format(format_name, partial(_read_json, opening, read, encoding))
    if head.startswith("<") and is_bookmarks(head):
        return Format("Bookmarks", lambda file: read_bookmarks(_text_of(file, note)))
    for signature, advice in _UNUSABLE.items():
        if head.startswith(("{", "[", "window.", "<")) and re.search(signature, head):
            return Unusable(advice)
    if (layout := layout_of(head)) is None:
        return None
    if layout.holds_secrets:
        return Unusable(f"a file of passwords, which PrIA does not read. {WHAT_TO_EXPORT}")
    return Format("CSV", lambda file: read_table(_text_of(file, note), note))


def _text_of(file: IO[bytes], note: Callable[[str], None]) -> TextIO:
    """A spreadsheet saves in its country's code page, and does not say which."""
    import chardet

    data = file.read()
    encoding = (
        chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"] or "utf-8"
    )
    if not (data.isascii() or encoding.lower().startswith("utf")):
        note(
            f"is not in UTF-8, and was read as {encoding}. If its accents look wrong, undo the "
            "import, save the file as UTF-8 and import it again."
        )
    return io.TextIOWrapper(io.BytesIO(data), encoding, "replace", newline="")


def _read_json(
    opening: str, read: Callable[[Record], Visit | None], encoding: str, file: IO[bytes]
) -> Iterator[Visit]:
    for record in _items(opening, io.TextIOWrapper(file, encoding, "replace")):
        if isinstance(record, dict) and (visit := read(record)):
            yield visit


_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_CHUNK = 1 << 17


def _items(opening: str, text: TextIO) -> Iterator[object]:
    """The items of the list that `opening` opens, one at a time. What follows it is never read."""
    decode = json.JSONDecoder(strict=False).raw_decode
    buffer = text.read(_CHUNK).lstrip()
    position = _end_of(re.search(opening, buffer))
    while True:
        position = _end_of(_BETWEEN_ITEMS.match(buffer, position))
        if buffer.startswith("]", position):
            return
        try:
            item, position = decode(buffer, position)
        except json.JSONDecodeError:
            if not (more := text.read(_CHUNK)):
                raise
            buffer, position = buffer[position:] + more, 0
            if len(buffer) > MAX_RECORD_LENGTH:
                raise LimitError(
                    f"A record is damaged, or longer than the limit of {MAX_RECORD_LENGTH:,} "
                    "characters. Export the file again."
                ) from None
        else:
            yield item


def _end_of(match: re.Match[str] | None) -> int:
    return match.end() if match else 0
