"""The record of every request that PrIA has made."""

from collections.abc import Iterable, Mapping
from typing import Any

from pria.errors import NetworkError
from pria.model.ledger import Contact, Request
from pria.store.database import LISTED, Store, as_list

MAX_ROWS = 10_000


def add(store: Store, request: Mapping[str, Any]) -> int:
    with store.transaction():
        page = request["page_id"]
        if page and not store.value("SELECT 1 FROM pages WHERE id = ?", [page]):
            raise NetworkError("The page has just been forgotten, so it is not fetched.")
        row: int = store.value(
            "INSERT INTO ledger (at, method, url, host, purpose, status, bytes, proxied, error,"
            " page_id) VALUES (:at, :method, :url, :host, :purpose, :status, :bytes, :proxied,"
            " :error, :page_id) RETURNING id",
            dict(request),
        )
        store.run("DELETE FROM ledger WHERE id <= ?", [row - MAX_ROWS])
    return row


def settle(store: Store, row: int, status: int | None, size: int, error: str | None) -> None:
    store.run(
        "UPDATE ledger SET status = ?, bytes = ?, error = ? WHERE id = ?",
        [status, size, error, row],
    )


def latest(store: Store, limit: int) -> list[Request]:
    return store.records(Request, "SELECT * FROM ledger ORDER BY id DESC LIMIT ?", [limit])


def hosts(store: Store) -> list[Contact]:
    return store.records(
        Contact,
        "SELECT host, purpose, count(*) AS requests, max(at) AS last FROM ledger"
        " GROUP BY host, purpose ORDER BY requests DESC, host",
    )


def total(store: Store) -> int:
    """How many requests were ever made, which can be more than are still listed."""
    return int(store.value("SELECT seq FROM sqlite_sequence WHERE name = 'ledger'") or 0)


def articles(store: Store) -> dict[int, str]:
    """The address of each request for an article's text, which may tell what was read."""
    return store.pairs("SELECT id, url FROM ledger WHERE purpose = 'article text'")


def delete(store: Store, ids: Iterable[int]) -> None:
    store.run(f"DELETE FROM ledger WHERE id IN {LISTED}", [as_list(ids)])
