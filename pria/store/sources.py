"""Where reading came from, and how much of each source was kept."""

import json
from collections import Counter
from typing import NamedTuple

from pria.model.sources import Source, SourceCount, Tally
from pria.store.database import Store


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


def kind_of(store: Store, source_id: int) -> str | None:
    kind: str | None = store.value("SELECT kind FROM sources WHERE id = ?", [source_id])
    return kind


def listing(store: Store) -> list[Source]:
    return store.records(Source, "SELECT * FROM sources ORDER BY id")


def counts(store: Store) -> dict[int, SourceCount]:
    found = store.records(
        SourceCount,
        "SELECT id AS source_id,"
        " (SELECT count(DISTINCT page_id) FROM visits WHERE source_id = sources.id) AS pages,"
        " (SELECT count(DISTINCT page_id) FROM visits INDEXED BY visits_held"
        "  JOIN pages ON pages.id = page_id"
        "  WHERE source_id = sources.id AND state = 'held' AND hidden) AS held"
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


def total(store: Store) -> Tally:
    skipped = store.pairs("SELECT key, sum(value) FROM tallies, json_each(skipped) GROUP BY key")
    found = store.value("SELECT coalesce(sum(found), 0) FROM tallies")
    return Tally(found, dict(Counter(skipped).most_common()))
