"""Work out how a rating table is laid out, from its first lines."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

# Where several split the lines equally well, the earlier wins: a comma may be a decimal mark.
SEPARATORS = "::", "\t", ";", "|", ",", " "

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?", re.ASCII | re.IGNORECASE)
_COLUMNS = (
    re.compile(r"(user|u|customer|reader|person|member|reviewer)s?(id|name|no)?"),
    re.compile(r"(item|i|movie|film|product|article|book|news|isbn|title)s?(id|name|no)?"),
    re.compile(r"(user|item|movie|book|star)?(rating|score|star|grade|value)s?\d*"),
)


class LineError(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: tuple[int, ...]
    """Where the user, the item and the rating are."""
    width: int
    first_line: int
    header: list[str] | None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def rows_of(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that says something, with the line it starts on and no empty cells at its end."""
    if separator == "::":
        lines, separator = (line.replace("::", "\t") for line in lines), "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() if cell.isascii() else _plain(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not _is_remark(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise LineError(line, f"{error}. Look for a quotation mark that is not closed") from error


def find_layout(lines: Sequence[str]) -> Layout:
    separator = max(SEPARATORS, key=lambda candidate: _fit(lines, candidate))
    rows = list(rows_of(lines, separator))
    for line, cells in rows:
        if columns := _named_columns(line, cells):
            return Layout(separator, columns, len(cells), line + 1, cells)
        if _holds_rating(cells):
            break
    margin = min((_margin(cells) for _, cells in rows), default=0)
    columns = margin, margin + 1, margin + 2
    for line, cells in rows:
        filled = [cell for cell in cells if cell]
        if _is_title(filled, separator):
            continue
        if len(filled) >= 3 and not any(character.isdigit() for character in "".join(filled)):
            _refuse_misplaced_names(line, cells[margin:])
            return Layout(separator, columns, len(cells), line + 1, cells)
        widths = [len(cells) for _, cells in rows]
        return Layout(separator, columns, max(widths, key=widths.count), line, None)
    raise LineError(rows[0][0] if rows else 1, "expected a user, an item and a rating")


def _plain(cell: str) -> str:
    """A no-break space or a full-width digit does not make another user."""
    return unicodedata.normalize("NFKC", cell).strip()


def _is_remark(cells: list[str]) -> bool:
    return cells[0].startswith(("#", "```")) and not (
        _holds_rating(cells) or _roles(cells).count([]) < 2
    )


def _fit(lines: Sequence[str], separator: str) -> int:
    return sum(_holds_rating(cells) for _, cells in rows_of(lines, separator))


def _holds_rating(cells: list[str]) -> bool:
    return len(cells) >= 3 and any(map(is_number, cells))


def _margin(cells: list[str]) -> int:
    return next(place for place, cell in enumerate(cells) if cell)


def _is_title(filled: list[str], separator: str) -> bool:
    if separator == " ":
        return not is_number(filled[0]) and not (len(filled) >= 3 and is_number(filled[2]))
    return len(filled) == 1 and not filled[0][0].isdigit()


def _roles(cells: list[str]) -> list[list[int]]:
    """For the user, the item and the rating, the cells that name them; ids before titles."""
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    places = sorted(range(len(names)), key=lambda place: not names[place].endswith("id"))
    return [[place for place in places if role.fullmatch(names[place])] for role in _COLUMNS]


def _named_columns(line: int, cells: list[str]) -> tuple[int, ...] | None:
    roles = _roles(cells)
    if len(roles[2]) > 1 and all(roles):
        names = " and ".join(repr(cells[place]) for place in roles[2])
        raise LineError(line, f"{names} could each be the rating. Rename all but one")
    return tuple(places[0] for places in roles) if all(roles) else None


def _refuse_misplaced_names(line: int, cells: list[str]) -> None:
    """Unknown names are taken as user, item, rating, unless a known one says otherwise."""
    if any(places and role not in places for role, places in enumerate(_roles(cells))):
        raise LineError(line, "cannot tell which column is which. Name them user, item and rating")
