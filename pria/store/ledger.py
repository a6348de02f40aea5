"""The record of every request that PrIA has made."""

from collections.abc import Iterable, Mapping
from typing import Any

from pria.store.database import Row, Store

MAX_ROWS = 10_000


def add(store: Store, requests: Iterable[Mapping[str, Any]]) -> None:
    with store.transaction():
        store.run_many(
            "INSERT INTO ledger (at, method, url, host, purpose, status, bytes, proxied, error,"
            " page_id) VALUES (:at, :method, :url, :host, :purpose, :status, :bytes, :proxied,"
            " :error, (SELECT id FROM pages WHERE id = :page_id))",
            map(dict, requests),
        )
        store.run("DELETE FROM ledger WHERE id <= ?", [total(store) - MAX_ROWS])


def latest(store: Store, limit: int) -> list[Row]:
    return store.rows("SELECT * FROM ledger ORDER BY id DESC LIMIT ?", [limit])


def hosts(store: Store) -> list[Row]:
    return store.rows(
        "SELECT host, purpose, count(*) AS requests, max(at) AS last FROM ledger"
        " GROUP BY host, purpose ORDER BY requests DESC, host"
    )


def total(store: Store) -> int:
    """How many requests were ever made, which can be more than are still listed."""
    return int(store.value("SELECT seq FROM sqlite_sequence WHERE name = 'ledger'") or 0)
