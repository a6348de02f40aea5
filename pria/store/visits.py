"""Each time that a page was read, liked or saved, and the source that says so."""

from collections.abc import Iterable
from typing import NamedTuple

from pria.clock import DAY
from pria.model.sources import Stored, VisitState
from pria.store.database import LISTED, Store, as_list

_STORED = (
    "SELECT page_id, key, url, site, at, state, fleeting, held_for"
    " FROM visits JOIN pages ON pages.id = page_id"
)

# A page is back in use once it is read again, or the browser that lost it shows it again.
IS_HIDDEN = """EXISTS (
    SELECT 1 FROM visits AS held WHERE held.page_id = pages.id AND +held.held_for NOT NULL
    AND NOT EXISTS (
        SELECT 1 FROM visits AS other WHERE other.page_id = pages.id AND (
            other.at > held.held_at
            OR (other.source_id = held.source_id AND other.state = 'present')
        )
    )
)"""
"""SQL: whether the row of `pages` waits for the user's answer."""


class New(NamedTuple):
    page_id: int
    at: float
    dwell: float | None
    signal: str
    fresh_at: float
    certainty: float


def put(store: Store, source_id: int, visits: Iterable[New]) -> None:
    """A repeated import adds only the visits that the earlier one lacks."""
    store.run_many(
        """
        INSERT INTO visits (source_id, page_id, at, dwell, signal, fresh_at, certainty)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM sources AS own
        WHERE own.id = ?1 AND (own.fingerprint IS NULL OR NOT EXISTS (
            SELECT 1 FROM visits JOIN sources ON sources.id = source_id
            WHERE page_id = ?2 AND at = ?3 AND signal = ?5 AND fingerprint = own.fingerprint
        ))
        ON CONFLICT DO UPDATE SET dwell = coalesce(reading_time, excluded.dwell),
            certainty = excluded.certainty, state = 'present', held_for = NULL, held_at = NULL
        """,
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
        f" (SELECT id FROM pages WHERE key IN {LISTED}) RETURNING page_id",
        [source_id, signal, as_list(keys)],
    )


def note_fleeting(store: Store, source_id: int, times: Iterable[float]) -> None:
    store.run_many(
        "UPDATE visits SET fleeting = 1 WHERE source_id = ? AND at = ? AND NOT fleeting",
        [(source_id, at) for at in times],
    )


def mend_freshness(store: Store, now: float) -> list[int]:
    """Undo what a wrong clock wrote. Returns the pages whose visits changed."""
    return store.column(
        "UPDATE visits SET fresh_at = min(max(at, fresh_at), ?1)"
        " WHERE fresh_at > ?1 + ?2 OR (fresh_at < at - ?2 AND at <= ?1) RETURNING page_id",
        [now, DAY],
    )


def latest_times(store: Store) -> list[float]:
    """Of each source's newest visit."""
    newest = store.column("SELECT (SELECT max(at) FROM visits WHERE source_id = id) FROM sources")
    return [at for at in newest if at]


def pages_of(store: Store, source_id: int, alone: bool = False) -> list[int]:
    """The pages that a source supplied, or that it `alone` did."""
    return store.column(
        "SELECT DISTINCT page_id FROM visits WHERE source_id = ?1 AND NOT (?2 AND EXISTS"
        " (SELECT 1 FROM visits AS other WHERE page_id = visits.page_id AND source_id <> ?1))",
        [source_id, alone],
    )
