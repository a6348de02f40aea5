"""Where reading came from, and how much of each source was kept."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pria.model.sources import LastLook, Source, SourceCount, Tally
from pria.store.database import LISTED, Store, as_list


def ensure(store: Store, kind: str, location: str, name: str) -> Source:
    if id_at(store, location) is None:
        store.run(
            "INSERT OR IGNORE INTO sources (kind, location, name) VALUES (?, ?, ?)",
            [kind, location, name],
        )
    return store.records(Source, "SELECT * FROM sources WHERE location = ?", [location])[0]


def id_at(store: Store, location: str) -> int | None:
    source_id: int | None = store.value("SELECT id FROM sources WHERE location = ?", [location])
    return source_id


def listing(store: Store) -> list[Source]:
    return store.records(Source, "SELECT * FROM sources ORDER BY id")


def counts(store: Store) -> dict[int, SourceCount]:
    found = store.records(
        SourceCount,
        "SELECT id AS source_id,"
        " (SELECT count(DISTINCT page_id) FROM visits WHERE source_id = sources.id) AS pages,"
        " (SELECT count(DISTINCT page_id) FROM visits INDEXED BY visits_held"
        "  JOIN pages ON pages.id = page_id"
        "  WHERE source_id = sources.id AND held_for NOT NULL AND hidden) AS held"
        " FROM sources",
    )
    return {count.source_id: count for count in found}


def note_scan(store: Store, source_id: int, at: float, stamp: str | None = None) -> None:
    store.run(
        "UPDATE sources SET scanned_at = ?, stamp = ?, error = NULL WHERE id = ?",
        [at, stamp, source_id],
    )


def note_error(store: Store, source_id: int, error: str) -> None:
    store.run("UPDATE sources SET error = ? WHERE id = ?", [error, source_id])


def clear_other_errors(store: Store, locations: set[str]) -> None:
    """A browser that is no longer looked for has no problem, and is listed only for its pages."""
    for source in listing(store):
        if source.kind == "browser" and source.error and source.location not in locations:
            store.run("UPDATE sources SET error = NULL WHERE id = ?", [source.id])
            store.run(
                "DELETE FROM sources WHERE id = ?1"
                " AND NOT EXISTS (SELECT 1 FROM tallies WHERE source_id = ?1)",
                [source.id],
            )


def remove(store: Store, source_id: int) -> None:
    store.run("DELETE FROM sources WHERE id = ?", [source_id])


def add_import(store: Store, fingerprint: str, name: str) -> int:
    return int(
        store.value(
            "INSERT INTO sources (kind, location, name, fingerprint)"
            " VALUES ('import', 'import:' || lower(hex(randomblob(16))), ?, ?) RETURNING id",
            [name, fingerprint],
        )
    )


def hand_over(store: Store, source_id: int, heir_id: int) -> None:
    """All that names one source then names the other."""
    for table, column in store.rows(
        'SELECT owner.name, link."from" FROM sqlite_schema AS owner,'
        " pragma_foreign_key_list(owner.name) AS link WHERE link.\"table\" = 'sources'"
    ):
        store.run(
            f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", [heir_id, source_id]
        )


def last_look(store: Store, source_id: int) -> LastLook:
    query = "SELECT * FROM browsers WHERE source_id = ?"
    return store.record(LastLook, query, [source_id]) or LastLook()


def note_look(store: Store, source_id: int, commits: int, newest: float, recent: int) -> None:
    store.run(
        "INSERT INTO browsers (source_id, commits, newest_visit, recent_visits)"
        " VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET commits = ?2, newest_visit = ?3, recent_visits = ?4",
        [source_id, commits, newest, recent],
    )


def note_compared(store: Store, source_id: int, at: float) -> None:
    store.run("UPDATE browsers SET compared_at = ? WHERE source_id = ?", [at, source_id])


def set_keeps_cleared(store: Store, source_ids: Iterable[int], keeps: bool) -> int:
    return store.run(
        "UPDATE browsers SET keeps_cleared = ?1"
        " WHERE keeps_cleared <> ?1 AND source_id IN (SELECT value FROM json_each(?2))",
        [keeps, as_list(source_ids)],
    )


class _Day(NamedTuple):
    day: int
    found: int
    skipped: dict[str, int]
    checksum: bytes | None


def tallies(store: Store, source_id: int) -> dict[int, Tally]:
    days = store.records(_Day, "SELECT * FROM tallies WHERE source_id = ?", [source_id])
    return {each.day: Tally(each.found, each.skipped, each.checksum) for each in days}


def put_tally(store: Store, source_id: int, day: int, tally: Tally) -> None:
    store.run(
        "INSERT OR REPLACE INTO tallies VALUES (?, ?, ?, ?, ?)",
        [source_id, day, tally.checksum, tally.found, json.dumps(tally.skipped, sort_keys=True)],
    )


def mark_unread(store: Store, source_id: int, days: Iterable[int]) -> None:
    """Have these days read again, even if they come to look as they once did."""
    store.run(
        f"UPDATE tallies SET checksum = x'' WHERE source_id = ? AND day IN {LISTED}",
        [source_id, as_list(days)],
    )


def total(store: Store) -> Tally:
    skipped = store.pairs("SELECT key, sum(value) FROM tallies, json_each(skipped) GROUP BY key")
    found = store.value("SELECT coalesce(sum(found), 0) FROM tallies")
    return Tally(found, dict(Counter(skipped).most_common()))
