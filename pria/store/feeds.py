"""Subscriptions, and how each feed's last poll went."""

from collections.abc import Iterable

from pria.model.feeds import Origin, StoredFeed, Subscription
from pria.store.database import LISTED, Store, as_list


def by_url(store: Store) -> dict[str, StoredFeed]:
    return {feed.url: feed for feed in store.records(StoredFeed, "SELECT * FROM feeds ORDER BY id")}


def get(store: Store, feed_id: int) -> StoredFeed | None:
    return store.record(StoredFeed, "SELECT * FROM feeds WHERE id = ?", [feed_id])


def ensure(store: Store, url: str, origin: Origin, title: str) -> StoredFeed:
    store.run(
        "INSERT INTO feeds (url, origin, title) SELECT ?1, ?2, ?3"
        " WHERE NOT EXISTS (SELECT 1 FROM feeds WHERE url = ?1)",
        [url, origin, title],
    )
    return store.records(StoredFeed, "SELECT * FROM feeds WHERE url = ?", [url])[0]


def name(store: Store, feed: Subscription) -> None:
    store.run("UPDATE feeds SET title = ?2, subject = ?3 WHERE url = ?1", feed)


def set_origin(store: Store, url: str, origin: Origin, removed_at: float | None = None) -> None:
    """A feed that is removed loses its articles, and is read afresh if it comes back."""
    feed = ensure(store, url, origin, "")
    store.run(
        "UPDATE feeds SET origin = ?, removed_at = ? WHERE id = ?", [origin, removed_at, feed.id]
    )
    if origin == "removed":
        store.run("DELETE FROM articles WHERE feed_id = ?", [feed.id])
        store.run("DELETE FROM retired WHERE feed_id = ?", [feed.id])
        store.run("UPDATE feeds SET body_hash = NULL, answered_at = NULL WHERE id = ?", [feed.id])


def move(store: Store, feed_id: int, url: str) -> None:
    store.run(
        "UPDATE feeds SET added_as = coalesce(added_as, url), url = ? WHERE id = ?", [url, feed_id]
    )


def delete(store: Store, urls: Iterable[str]) -> None:
    """Their articles go with them."""
    store.run(f"DELETE FROM feeds WHERE url IN {LISTED}", [as_list(urls)])


def note_contents(store: Store, feed: StoredFeed) -> None:
    store.run(
        "UPDATE feeds SET title = :title, items = :items, skipped = :skipped,"
        " body_hash = :body_hash, post_gap = :post_gap WHERE id = :id",
        feed._asdict(),
    )


def note_poll(
    store: Store, feed_id: int, at: float, error: str | None = None, retry_at: float | None = None
) -> None:
    store.run(
        "UPDATE feeds SET fetched_at = :at, error = :error, retry_at = :retry_at,"
        " answered_at = iif(:error IS NULL, :at, answered_at),"
        " failing_since = iif(:error IS NULL, NULL, failing_since) WHERE id = :id",
        {"at": at, "error": error, "retry_at": retry_at, "id": feed_id},
    )


def note_failing(store: Store, urls: Iterable[str], at: float) -> None:
    store.run(
        "UPDATE feeds SET failing_since = min(coalesce(failing_since, ?1), ?1)"
        " WHERE url IN (SELECT value FROM json_each(?2))",
        [at, as_list(urls)],
    )


def sample_texts(store: Store, feed_id: int, count: int) -> list[str]:
    return store.column(
        "SELECT title || '. ' || summary FROM articles WHERE feed_id = ? LIMIT ?", [feed_id, count]
    )


def note_language(store: Store, feed_id: int, language: str) -> None:
    store.run("UPDATE feeds SET language = ? WHERE id = ?", [language, feed_id])


def carry_mute(store: Store, title: str, outlet: str) -> None:
    """A source that was muted by its feed's title stays muted under its outlet's name."""
    store.run(
        "UPDATE OR REPLACE mutes SET value = ? WHERE kind = 'source' AND value = ?", [outlet, title]
    )


def pages_read(store: Store) -> dict[int, int]:
    """For each feed, how many of its current articles are in the history."""
    return store.pairs(
        "SELECT feed_id, count(*) FROM pages JOIN articles USING (key)"
        " WHERE NOT hidden GROUP BY feed_id"
    )
