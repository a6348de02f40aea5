"""Each time that a page was read, liked or saved, and the source that says so."""

from collections.abc import Iterable
from typing import NamedTuple

from pria.clock import DAY
from pria.model.sources import Stored, VisitState
from pria.store.database import Store, as_list

_STORED = "SELECT page_id, key, site, at, state FROM visits JOIN pages ON pages.id = page_id"

IS_HIDDEN = (
    "(SELECT max(at) IS max(at) FILTER (WHERE state = 'held') FROM visits WHERE page_id = pages.id)"
)
"""SQL: whether the row of `pages` waits for the user's answer."""


class New(NamedTuple):
    page_id: int
    at: float
    dwell: float | None
    signal: str
    fresh_at: float
    certainty: float


def put(store: Store, source_id: int, visits: Iterable[New]) -> None:
    store.run_many(
        "INSERT INTO visits (source_id, page_id, at, dwell, signal, fresh_at, certainty)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET dwell = excluded.dwell, certainty = excluded.certainty, state = 'present'",
        [(source_id, *visit) for visit in visits],
    )


def of_source(store: Store, source_id: int) -> list[Stored]:
    return store.records(Stored, f"{_STORED} WHERE source_id = ?", [source_id])


def present_on(store: Store, source_id: int, day: int) -> list[Stored]:
    return store.records(
        Stored,
        f"{_STORED} WHERE source_id = ? AND at >= ? AND at < ? AND state = 'present'",
        [source_id, day * DAY, (day + 1) * DAY],
    )


def mark(store: Store, source_id: int, visits: Iterable[Stored], state: VisitState) -> None:
    store.run_many(
        "UPDATE visits SET state = ? WHERE page_id = ? AND source_id = ? AND at = ?",
        [(state, visit.page_id, source_id, visit.at) for visit in visits],
    )


def remove(store: Store, source_id: int, visits: Iterable[Stored]) -> None:
    store.run_many(
        "DELETE FROM visits WHERE page_id = ? AND source_id = ? AND at = ?",
        [(visit.page_id, source_id, visit.at) for visit in visits],
    )


def remove_by_key(store: Store, source_id: int, keys: Iterable[str], signal: str) -> list[int]:
    """Returns the pages that lost a visit."""
    return store.column(
        "DELETE FROM visits WHERE +source_id = ? AND signal = ? AND page_id IN"
        " (SELECT id FROM pages WHERE key IN (SELECT value FROM json_each(?))) RETURNING page_id",
        [source_id, signal, as_list(keys)],
    )


def keep_held(store: Store) -> list[int]:
    return store.column("UPDATE visits SET state = 'kept' WHERE state = 'held' RETURNING page_id")


def remove_held(store: Store) -> list[int]:
    return store.column("DELETE FROM visits WHERE state = 'held' RETURNING page_id")
