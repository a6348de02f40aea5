"""Subscriptions, and how each feed's last poll went."""

from collections.abc import Iterable

from pria.model.feeds import Origin, StoredFeed
from pria.store.database import Store, as_list


def by_url(store: Store) -> dict[str, StoredFeed]:
    return {feed.url: feed for feed in store.records(StoredFeed, "SELECT * FROM feeds ORDER BY id")}


def ensure(store: Store, url: str, origin: Origin, title: str) -> StoredFeed:
    store.run(
        "INSERT INTO feeds (url, origin, title) SELECT ?1, ?2, ?3"
        " WHERE NOT EXISTS (SELECT 1 FROM feeds WHERE url = ?1)",
        [url, origin, title],
    )
    return store.records(StoredFeed, "SELECT * FROM feeds WHERE url = ?", [url])[0]


def get(store: Store, feed_id: int) -> StoredFeed | None:
    return store.record(StoredFeed, "SELECT * FROM feeds WHERE id = ?", [feed_id])


def subscribe(store: Store, url: str, title: str) -> None:
    ensure(store, url, "added", title)
    store.run("UPDATE feeds SET origin = 'added' WHERE url = ?", [url])


def delete(store: Store, urls: Iterable[str]) -> None:
    """Their articles go with them."""
    store.run("DELETE FROM feeds WHERE url IN (SELECT value FROM json_each(?))", [as_list(urls)])


def note_contents(
    store: Store, feed_id: int, title: str, items: int, skipped: int, body_hash: bytes | None
) -> None:
    store.run(
        "UPDATE feeds SET title = ?, items = ?, skipped = ?, body_hash = ? WHERE id = ?",
        [title, items, skipped, body_hash, feed_id],
    )


def note_poll(
    store: Store, feed_id: int, at: float, error: str | None = None, retry_at: float | None = None
) -> None:
    store.run(
        "UPDATE feeds SET fetched_at = ?, error = ?, retry_at = ? WHERE id = ?",
        [at, error, retry_at, feed_id],
    )
