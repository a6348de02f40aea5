"""Read a browser's history database, a day at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import apsw

from pria.clock import DAY
from pria.errors import HistoryError
from pria.history.dialects import dialect_of
from pria.history.habits import ENOUGH_DAYS, NEIGHBOURS, Neighbour
from pria.history.overlay import Overlay, open_overlay
from pria.model.history import Visit

SQLITE_MAGIC = b"SQLite format 3\0"
_LAST_DAY = 100_000
_RECENT = 50 * DAY


@contextmanager
def open_history(database: Path) -> Iterator["BrowserHistory"]:
    """Raises RewrittenError if the browser wrote meanwhile. Nothing read may then be trusted."""
    with open_overlay(database) as overlay:
        try:
            yield BrowserHistory(overlay)
        except (apsw.Error, UnicodeDecodeError) as error:
            raise HistoryError(
                f"It is damaged, or is not a browser's history ({error}). Close the browser and "
                "try again."
            ) from error
        finally:
            # Also on failure, since a torn read can look like any kind of damage.
            overlay.check()


class BrowserHistory:
    """One database. It also answers for the user's habits, as `habits.Habits` asks."""

    def __init__(self, overlay: Overlay) -> None:
        self.file, self._connection = overlay, overlay.connection
        self._connection.execute(
            "PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000"
        )
        self._encoding = self._connection.execute("PRAGMA encoding").get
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
        self._has_time_index = self._is_indexed_by_time()

    def days(self) -> Iterator[int]:
        """Newest first."""
        return (day for day, _ in self._last_visits())

    def latest_visits(self, days: int) -> list[float]:
        """The time of the last visit on each of the latest days."""
        return [at for _, at in islice(self._last_visits(), days)]

    def count_recent(self, until: float) -> int:
        """The visits in the weeks up to then, which are too young to have expired since."""
        sql = self.dialect
        ends = until - _RECENT, until + 0.001
        query = f"SELECT count(*) FROM {sql.visits} v WHERE {sql.time} BETWEEN ? AND ?"
        return int(self._rows(query, [self._zero + at * sql.ticks_per_second for at in ends])[0][0])

    def outline(self, day: int) -> tuple[int, float]:
        """A count and a sum that change when a visit comes or goes. The index alone gives them."""
        sql = self.dialect
        query = (
            f"SELECT count(*), total({sql.time} - ?1) FROM {sql.visits} v"
            f" WHERE {sql.time} >= ?1 AND {sql.time} < ?2"
        )
        count, total = self._rows(query, self._span(day))[0]
        return count, total

    def details(self, day: int) -> str:
        """Figures that also change when a visit ends or gets its title."""
        sql = self.dialect
        query = (
            f"SELECT count(*), total({sql.dwell}), total({sql.landed}), total({sql.fleeting}),"
            f" total(length(CAST({sql.title} AS BLOB)) + length(CAST(p.url AS BLOB)) * 1000),"
            f" total(length({sql.description}))"
            f" FROM {self._tables} WHERE {sql.time} >= ?1 AND {sql.time} < ?2"
        )
        return str(self._rows(query, self._span(day))[0])

    def fleeting_times(self, day: int) -> list[float]:
        """When those visits of a day were made that the browser may drop of its own accord."""
        sql = self.dialect
        query = (
            f"SELECT {self._at} FROM {self._tables}"
            f" WHERE {sql.time} >= ? AND {sql.time} < ? AND {sql.fleeting}"
        )
        return [at for (at,) in self._rows(query, self._span(day))]

    def has_fleeting_visit(self, until: float) -> bool:
        query = f"SELECT 1 FROM {self._tables} WHERE {self.dialect.fleeting} AND {self._at} <= ?"
        return bool(self._rows(f"{query} LIMIT 1", [until]))

    def visits(self, day: int | None = None) -> Iterator[Visit]:
        """The landed http(s) visits of one day, or of all time."""
        sql = self.dialect
        within = "" if day is None else f"AND {sql.time} >= ? AND {sql.time} < ?"
        rows = self._each(
            f"SELECT p.id, {_text('p.url')}, {_text(sql.title)}, {self._at}, {sql.dwell},"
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

    def _last_visits(self) -> Iterator[tuple[int, float]]:
        """Of each day. Hopping along the index spares the sort that GROUP BY would need."""
        sql = self.dialect
        query = (
            f"SELECT {self._day}, {self._at} FROM {sql.visits} v WHERE {sql.time} >= {self._zero}"
            f" AND {sql.time} < ? ORDER BY {sql.time} DESC LIMIT 1"
        )
        before, _ = self._span(_LAST_DAY)
        while rows := self._rows(query, [before]):
            yield rows[0]
            before, _ = self._span(rows[0][0])

    def _span(self, day: int) -> tuple[int, int]:
        # Going by days needs an index on time. Safari has none, so one is made in memory.
        if not self._has_time_index:
            column = self.dialect.time.removeprefix("v.")
            self._connection.execute(f"CREATE INDEX by_time ON {self.dialect.visits} ({column})")
            self._has_time_index = True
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
        return list(self._each(query, parameters))

    def _each(self, query: str, parameters: Any) -> Iterator[Any]:
        for row in self._connection.execute(query, parameters):
            yield tuple(
                cell.decode(self._encoding, "replace") if isinstance(cell, bytes) else cell
                for cell in row
            )


def _text(column: str) -> str:
    """As bytes, because a title is not always valid text."""
    return f"coalesce(CAST({column} AS BLOB), '')"
