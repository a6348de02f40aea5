"""Read MovieLens, or any table of user, item and rating."""

import math
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path

import numpy as np

from attack_lab.arrays import Ints
from attack_lab.knn.profiles import Profiles
from attack_lab.tables.layout import Layout, LineError, find_layout, is_number, rows_of
from pria.errors import InputError, LimitError

MAX_BYTES = 200_000_000
MAX_RATINGS = 2_000_000
MAX_USERS = 20_000
MAX_ITEMS = 100_000
RATING_BOUND = 1_000

FILE_NAMES = "u.data", "ratings.dat", "ratings.csv"
_HEAD_LINES = 60
_FEW_IDS = 5
_HUNDREDTHS = 100


@dataclass(frozen=True)
class Table:
    name: str
    users: list[str]
    items: list[str]
    profiles: Profiles
    step: float
    """A rating as written is a profile's whole number times this."""

    @cached_property
    def liked_from(self) -> float:
        """Three stars on a five-star scale, and the middle of any other."""
        low, high = (float(end(self.profiles.ratings)) * self.step for end in (np.min, np.max))
        return 3.0 if low >= 0 and 3 <= high <= 5 else round((low + high) / 2, 3)

    def liked(self, profiles: Profiles) -> Profiles:
        return profiles.keep(profiles.ratings * self.step >= self.liked_from - 1e-9)

    def describe(self) -> dict[str, str | float]:
        return {
            "table": self.name,
            "users": len(self.users),
            "items": len(self.items),
            "ratings": len(self.profiles.ratings),
            "liked_from": self.liked_from,
        }


def read_table(path: Path) -> Table:
    path = _file_in(path) if path.is_dir() else path
    if path.stat().st_size > MAX_BYTES:
        raise LimitError(f"{path} is over {MAX_BYTES // 10**6} MB. Use a sample of its users.")
    # Ids are only compared with each other, so bytes that are not UTF-8 can stay as they are.
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        head = list(islice(file, _HEAD_LINES))
        try:
            if any("\0" in line for line in head):
                raise LineError(1, "this is not plain text. Unpack it, or save it as CSV in UTF-8")
            return _parse(path, chain(head, file), find_layout(head))
        except LineError as error:
            raise InputError(f"{path}, {error}.") from error


def _file_in(folder: Path) -> Path:
    files = sorted(folder.iterdir())
    known = [file for file in files if file.name.lower() in FILE_NAMES]
    tables = known or [file for file in files if file.suffix.lower() in (".csv", ".tsv")]
    if len(tables) != 1:
        raise InputError(
            f"{folder} should hold exactly one of {', '.join(FILE_NAMES)} or another CSV file. "
            "Give --data the file itself."
        )
    return tables[0]


def _parse(path: Path, lines: Iterable[str], layout: Layout) -> Table:
    users: dict[str, int] = {}
    items: dict[str, int] = {}
    entries = array("q")
    for line, cells in rows_of(lines, layout.separator):
        if line < layout.first_line or cells == layout.header:
            continue
        user, item, rating = _fields(line, cells, layout)
        row, column = users.setdefault(user, len(users)), items.setdefault(item, len(items))
        entries.extend((line, row, column, rating))
        if row >= MAX_USERS or column >= MAX_ITEMS or len(entries) > 4 * MAX_RATINGS:
            raise LimitError(
                f"{path}, line {line}: the lab takes up to {MAX_RATINGS:,} ratings, "
                f"{MAX_USERS:,} users and {MAX_ITEMS:,} items. Use a sample of the users."
            )
    if not entries:
        raise LineError(layout.first_line, "expected a user, an item and a rating")
    cells_read = np.array(entries).reshape(-1, 4)
    _refuse_stray("user", users, cells_read[:, 1], cells_read[:, 0])
    _refuse_stray("item", items, cells_read[:, 2], cells_read[:, 0])
    rows, columns, ratings = _without_repeats(cells_read, len(items))
    # The largest step that every rating is a multiple of: a star, half a star, a tenth.
    step = math.gcd(int(np.gcd.reduce(ratings)), _HUNDREDTHS)
    user_names, user_places = _in_order(users)
    item_names, item_places = _in_order(items)
    shape = len(users), len(items)
    profiles = Profiles.of(user_places[rows], item_places[columns], ratings // step, shape)
    name = path.name.encode(errors="replace").decode()
    return Table(name, user_names, item_names, profiles, step / _HUNDREDTHS)


def _fields(line: int, cells: list[str], layout: Layout) -> tuple[str, str, int]:
    user_at, item_at, rating_at = layout.columns
    if len(cells) <= max(layout.columns):
        raise LineError(line, f"expected a user, an item and a rating, but found {_shown(cells)}")
    if len(cells) > layout.width:
        raise LineError(
            line,
            f"{len(cells)} columns where the table has {layout.width}. "
            "Put quotation marks around a value that holds the separator",
        )
    if not (cells[user_at] and cells[item_at]):
        raise LineError(line, f"the {'item' if cells[user_at] else 'user'} is missing")
    rating = _hundredths(cells[rating_at])
    if rating is None:
        raise LineError(
            line,
            f"the rating {_shown([cells[rating_at]])} is not a number between -{RATING_BOUND} and "
            f"{RATING_BOUND}. Correct it, or name the columns user, item and rating in a header",
        )
    return cells[user_at], cells[item_at], rating


@lru_cache(maxsize=4096)
def _hundredths(cell: str) -> int | None:
    if not is_number(cell):
        return None
    rating = float(cell.replace(",", "."))
    return round(rating * _HUNDREDTHS) if abs(rating) < RATING_BOUND else None


def _refuse_stray(kind: str, ids: dict[str, int], column: Ints, lines: Ints) -> None:
    """One "n/a" or "Total" in a column of numbers is a fault, not another user."""
    words = [name for name in ids if not name.lstrip("-")[:1].isdigit()]
    if len(words) == 1 and len(ids) > _FEW_IDS:
        line, *others = lines[column == ids[words[0]]]
        if not others:
            raise LineError(line, f"the {kind} is {_shown(words)}, where all others are numbers")


def _without_repeats(entries: Ints, item_count: int) -> tuple[Ints, Ints, Ints]:
    cells = entries[:, 1] * item_count + entries[:, 2]
    _, first, group = np.unique(cells, return_index=True, return_inverse=True)
    earlier = first[group]
    for clash in np.flatnonzero(entries[:, 3] != entries[earlier, 3])[:1]:
        raise LineError(
            int(entries[clash, 0]),
            f"this user gave this item another rating on line {entries[earlier[clash], 0]}. "
            "Keep one of the two",
        )
    return entries[first, 1], entries[first, 2], entries[first, 3]


def _in_order(ids: dict[str, int]) -> tuple[list[str], Ints]:
    """Sorted, numbers by value, so that the order of the lines does not change a result."""
    names = sorted(ids, key=lambda name: (len(name), name))
    return names, np.argsort([ids[name] for name in names])


def _shown(cells: list[str]) -> str:
    return repr(" ".join(cells)[:40])
