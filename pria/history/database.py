"""Read a copy of a browser's history database, a day at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pria.clock import DAY
from pria.errors import HistoryError
from pria.history.dialects import dialect_of
from pria.history.habits import ENOUGH_DAYS, NEIGHBOURS, Neighbour
from pria.model.history import Visit

SQLITE_MAGIC = b"SQLite format 3\0"
_LAST_DAY = 100_000


@contextmanager
def open_history(copy: Path) -> Iterator["BrowserHistory"]:
    try:
        with closing(sqlite3.connect(copy)) as connection:
            yield BrowserHistory(connection)
    except sqlite3.DatabaseError as error:
        raise HistoryError(
            f"It is damaged, or is not a browser's history ({error}). Close the browser and "
            "try again."
        ) from error


class BrowserHistory:
    """One database. It also answers for the user's habits, as `habits.Habits` asks."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        connection.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY; PRAGMA synchronous = OFF;"
            " PRAGMA mmap_size = 1000000000"
        )
        dialect = dialect_of(self._columns())
        if dialect is None:
            raise HistoryError(
                "It is a database, but not a browser's history. Use Chromium's History, "
                "Firefox's places.sqlite or Safari's History.db, with any -wal file beside it."
            )
        self.dialect = sql = dialect
        self._tables = f"{sql.visits} v CROSS JOIN {sql.pages} p ON p.id = {sql.page_id}"
        self._zero = -sql.epoch * sql.ticks_per_second
        self._day_ticks = DAY * sql.ticks_per_second
        self._at = f"({sql.time} - {self._zero}) / {sql.ticks_per_second:.1f}"
        self._day = f"CAST(({sql.time} - {self._zero}) / {self._day_ticks} AS INTEGER)"
        self._page_ids: dict[str, int] = {}
        # Safari has no index on time. The copy is ours to change.
        if not self._is_indexed_by_time():
            column = sql.time.removeprefix("v.")
            connection.execute(f"CREATE INDEX pria_by_time ON {sql.visits} ({column})")

    def checksums(self) -> dict[int, str]:
        """For each day, figures that change when a visit comes, goes, ends or gets its title."""
        sql = self.dialect
        query = (
            f"SELECT count(*), total({sql.time} - ?1), total({sql.dwell}), total({sql.landed}),"
            f" total(length(CAST({sql.title} AS BLOB)) + length(CAST(p.url AS BLOB)) * 1000),"
            f" total(length({sql.description}))"
            f" FROM {self._tables} WHERE {sql.time} >= ?1 AND {sql.time} < ?2"
        )
        return {day: str(self._rows(query, self._span(day))[0]) for day in self._days()}

    def visits(self, day: int | None = None) -> Iterator[Visit]:
        """The landed http(s) visits of one day, or of all time."""
        sql = self.dialect
        within = "" if day is None else f"AND {sql.time} >= ? AND {sql.time} < ?"
        rows = self._connection.execute(
            f"SELECT p.id, CAST(p.url AS TEXT), {_text(sql.title)}, {self._at}, {sql.dwell},"
            f" {_text(sql.description)} FROM {self._tables}"
            f" WHERE {sql.landed} AND (p.url LIKE 'http://%' OR p.url LIKE 'https://%') {within}",
            () if day is None else self._span(day),
        )
        for page_id, url, title, at, dwell, description in rows:
            self._page_ids[url] = page_id
            yield Visit(url, title, at if at and at > 0 else None, dwell, description)

    def traces(self, day: int) -> list[tuple[str, float]]:
        """The address and time of every visit of a day, landed or not."""
        time = self.dialect.time
        return self._rows(
            f"SELECT {_text('p.url')}, {self._at} FROM {self._tables}"
            f" WHERE {time} >= ? AND {time} < ?",
            self._span(day),
        )

    def visited_urls(self) -> list[str]:
        """A deletion can leave a bookmarked page behind, or the redirect that led to it."""
        sql = self.dialect
        rows = self._rows(
            f"SELECT DISTINCT {_text('p.url')} FROM {self._tables} WHERE {sql.landed}"
        )
        return [url for (url,) in rows]

    def reaches_back_to(self) -> float | None:
        """The time of the oldest visit, passing over the odd straggler. None if there are none."""
        sql = self.dialect
        rows = self._rows(
            f"SELECT {self._at} FROM {sql.visits} v WHERE {sql.time} > {self._zero} ORDER BY"
            f" {sql.time} LIMIT 1 OFFSET (SELECT count(*) / 100 FROM {sql.visits})"
        )
        return rows[0][0] if rows else None

    def days_visited(self, url: str) -> int:
        sql = self.dialect
        query = (
            f"SELECT DISTINCT {self._day} FROM {sql.visits} v"
            f" WHERE {sql.page_id} = ? LIMIT {ENOUGH_DAYS}"
        )
        return len(self._rows(query, [self._page_ids[url]]))

    def neighbours(self, origin: str) -> list[Neighbour]:
        sql = self.dialect
        host = origin.partition("://")[2].partition(":")[0]
        return self._rows(
            f"SELECT {_text('p.url')}, coalesce((SELECT {_text(sql.title)} FROM {sql.visits} v"
            f" WHERE {sql.page_id} = p.id), '') FROM {sql.pages} p WHERE p.id IN (SELECT p.id"
            f" FROM {sql.pages} p WHERE {sql.on_origin} ORDER BY p.id DESC LIMIT {NEIGHBOURS})",
            {"origin": origin, "reversed_host": f"{host[::-1]}."},
        )

    def _days(self) -> Iterator[int]:
        """Newest first. Hopping along the index spares the sort that GROUP BY would need."""
        sql = self.dialect
        query = (
            f"SELECT {self._day} FROM {sql.visits} v WHERE {sql.time} >= {self._zero}"
            f" AND {sql.time} < ? ORDER BY {sql.time} DESC LIMIT 1"
        )
        before, _ = self._span(_LAST_DAY)
        while rows := self._rows(query, [before]):
            yield rows[0][0]
            before, _ = self._span(rows[0][0])

    def _span(self, day: int) -> tuple[int, int]:
        start = self._zero + day * self._day_ticks
        return start, start + self._day_ticks

    def _columns(self) -> dict[str, set[str]]:
        columns: dict[str, set[str]] = {}
        for table, column in self._rows(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND t.rootpage > 0"
        ):
            columns.setdefault(table, set()).add(column)
        return columns

    def _is_indexed_by_time(self) -> bool:
        query = (
            "SELECT 1 FROM pragma_index_list(?) i, pragma_index_info(i.name) c"
            " WHERE c.seqno = 0 AND 'v.' || c.name = ?"
        )
        return bool(self._rows(query, [self.dialect.visits, self.dialect.time]))

    def _rows(self, query: str, parameters: Any = ()) -> list[Any]:
        return self._connection.execute(query, parameters).fetchall()


def _text(column: str) -> str:
    return f"coalesce(CAST({column} AS TEXT), '')"
