"""Any CSV with a column of addresses: Pocket, wallabag, Raindrop, a spreadsheet of one's own."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, TextIO

from pria.dates import parse_dates
from pria.history.exports.members import MAX_RECORD_LENGTH, MAX_RECORDS
from pria.history.exports.records import saved_text
from pria.history.vocabulary import words_of
from pria.model.history import Signal, Visit
from pria.urls import typed_url

DELIMITERS = ",;\t|"
SAMPLE_ROWS = 100
MAX_HEADING_LENGTH = 80
SAMPLE_LENGTH = 1 << 16

csv.field_size_limit(MAX_RECORD_LENGTH)

# Each column's names, the likeliest first.
_URL = ("url", "uri", "link", "href", "address", "urls", "links", "website", "adresse", "lien")
_TITLE = ("title", "headline", "name", "titel", "titre", "título", "titulo", "article")
_DATE = ("added", "created", "saved", "timestamp", "date", "datetime", "visited", "time", "datum")
_DESCRIPTION = ("excerpt", "description", "summary", "selection")
_TEXT = ("content", "body", "html")
_SECRETS = {"password", "passwort", "passe", "pwd", "otpauth", "totp", "cvv"}
_BARE_ADDRESS = re.compile(r"www\.\S+|([\w-]+\.)+[a-z]{2,}/\S*", re.IGNORECASE)
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Layout(NamedTuple):
    delimiter: str
    header: list[list[str]]
    """The words of each heading; empty where the file has no header."""
    url: int
    width: int

    @property
    def holds_secrets(self) -> bool:
        return any(_SECRETS.intersection(words) for words in self.header)

    def column(self, names: tuple[str, ...]) -> int | None:
        return _column(self.header, names, besides=self.url)


def layout_of(head: str) -> Layout | None:
    """The right delimiter gives the most columns."""
    layouts = [layout for delimiter in DELIMITERS if (layout := _layout(head, delimiter))]
    return max(layouts, key=lambda layout: (bool(layout.header), layout.width), default=None)


def read_table(text: TextIO, note: Callable[[str], None]) -> Iterator[Visit]:
    # Found again, since only now are the accents in its headings right.
    if not (layout := layout_of(text.read(SAMPLE_LENGTH).lstrip())):
        raise csv.Error("it has no column of addresses")
    text.seek(0)
    title, date, description = map(layout.column, (_TITLE, _DATE, _DESCRIPTION))
    content = _column([words if len(words) == 1 else [] for words in layout.header], _TEXT)
    is_history = any(word.startswith("visit") for words in layout.header for word in words)
    signal: Signal = "visit" if is_history else "bookmark"
    rows = (row for row in _rows(text, layout.delimiter) if _address(_cell(row, layout.url)))
    links, dates = [], []
    for row in itertools.islice(rows, MAX_RECORDS + 1):
        url = _address(_cell(row, layout.url)) or ""
        label = _cell(row, title) if layout.header else _wordiest(row)
        about, article = _cell(row, description), saved_text(_cell(row, content))
        links.append(Visit(url, label, None, description=about, signal=signal, text=article))
        dates.append(_cell(row, date))
    is_wallabags = ["mime", "type"] in layout.header and content is not None
    moments = parse_dates(dates, "day first" if is_wallabags else None)
    unread = [text for text, at in zip(dates, moments, strict=True) if text.strip("0") and not at]
    if unread:
        note(
            f"has {len(unread):,} dates that are unreadable, name an unclear time zone, or could "
            f"have the day or the month first, such as {unread[0][:40]!r}. Their links count as "
            "undated. Dates written as 2024-01-31 are always understood."
        )
    for link, at in zip(links, moments, strict=True):
        yield link._replace(at=at)


def _layout(head: str, delimiter: str) -> Layout | None:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        filled = filter(any, _rows(io.StringIO(head, newline=""), delimiter))
        rows.extend(itertools.islice(filled, SAMPLE_ROWS))
    layout = None
    for number, row in enumerate(rows):
        if urls := [index for index, cell in enumerate(row) if _address(cell.strip())]:
            layout = layout or Layout(delimiter, [], urls[0], len(row))
            # Prose and program text have addresses too, but not all down one column.
            addresses = sum(bool(_address(_cell(row, layout.url))) for row in rows[number:])
            return layout if 3 * addresses >= len(rows) - number else None
        header = [words_of(_CAMEL_CASE.sub(" ", cell)) for cell in row]
        url = _column(header, _URL)
        # The last such row is the header: a title above it may speak of links too.
        if url is not None and max(map(len, row)) <= MAX_HEADING_LENGTH:
            layout = Layout(delimiter, header, url, len(row))
            if layout.holds_secrets:
                return layout
    # A header alone, or one over a row so long that the sample ends before its address.
    return layout if len(rows) <= 1 + (len(head) > SAMPLE_LENGTH // 8) else None


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    lines = (line.replace("\0", "") for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _column(header: list[list[str]], names: tuple[str, ...], besides: int = -1) -> int | None:
    matches = (
        (len(words) > 1, names.index(word), index)
        for index, words in enumerate(header)
        for word in words
        if word in names and index != besides and len(words) <= 3
    )
    return min(matches, default=(0, 0, None))[2]


def _cell(row: list[str], index: int | None) -> str:
    return row[index].strip() if index is not None and index < len(row) else ""


def _wordiest(row: list[str]) -> str:
    return max(row, key=lambda cell: len(cell.split()))


def _address(cell: str) -> str | None:
    if cell.lower().startswith(("http://", "https://")):
        return cell
    return typed_url(cell) if len(cell) < 2000 and _BARE_ADDRESS.fullmatch(cell) else None
