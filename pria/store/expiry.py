"""When articles leave the pool, and how they are kept from coming back."""

from collections.abc import Collection
from typing import NamedTuple

from pria.clock import DAY
from pria.store import articles
from pria.store.database import Store, as_list

MAX_ARTICLES = 5000
LIFE = 3 * DAY
LIFE_WHILE_LISTED = 7 * DAY
# A feed's latest few articles wait for its next post, so a monthly feed is never absent.
LATEST = 3
LIFE_OF_LATEST = 35 * DAY
# How long an expired article must be missing from its feed before its hash is dropped.
REMEMBERED = 7 * DAY

# Over the cap, the feeds with most articles give up their oldest.
_EXPIRED = """
    WITH ranked AS (
        SELECT id, position, :now - first_seen AS age, row_number() OVER (
            PARTITION BY feed_id ORDER BY first_seen DESC, published DESC, id
        ) AS rank FROM articles
    ), kept AS (
        SELECT id FROM ranked
        WHERE age < :life
            OR (position NOT NULL AND age < :while_listed)
            OR (rank <= :latest AND age < :of_latest)
        ORDER BY rank, age LIMIT :most
    )
    SELECT id, feed_id, key, title, stated FROM articles WHERE id NOT IN kept
"""


class _Expired(NamedTuple):
    id: int
    feed_id: int
    key: str
    title: str
    stated: float | None


def expire(store: Store, now: float) -> int:
    limits = {"life": LIFE, "while_listed": LIFE_WHILE_LISTED, "of_latest": LIFE_OF_LATEST}
    with store.transaction():
        # After the clock has been wrong, articles from the future would never grow old.
        store.run(
            "UPDATE articles SET first_seen = ?1, published = min(published, ?1)"
            " WHERE first_seen > ?2",
            [now, now + DAY],
        )
        rows = store.records(
            _Expired, _EXPIRED, limits | {"now": now, "latest": LATEST, "most": MAX_ARTICLES}
        )
        store.run_many(
            "INSERT OR REPLACE INTO retired VALUES (?, ?, ?)",
            [
                (row.feed_id, name, now)
                for row in rows
                for name in hashes(store, row.key, row.title, row.stated)
            ],
        )
        expired = [row.id for row in rows]
        _bequeath_keys(store, expired)
        articles.delete(store, expired)
    return len(expired)


def hashes(store: Store, key: str, title: str, stated: float | None) -> list[bytes]:
    """An article is known again by its address, or by its headline and date."""
    names = [key, f"{stated:.0f} {title}"] if stated else [key]
    return [store.keyed_hash("article", name) for name in names]


def retired(store: Store, feed_id: int) -> set[bytes]:
    return set(store.column("SELECT hash FROM retired WHERE feed_id = ?", [feed_id]))


def note_listed(store: Store, feed_id: int, listed: Collection[bytes], now: float) -> None:
    store.run_many(
        "UPDATE retired SET last_seen = ? WHERE feed_id = ? AND hash = ?",
        [(now, feed_id, name) for name in listed],
    )
    store.run(
        "DELETE FROM retired WHERE feed_id = ? AND last_seen < ?", [feed_id, now - REMEMBERED]
    )


class _Bequest(NamedTuple):
    keys: str
    heir: int | None


def _bequeath_keys(store: Store, expired: list[int]) -> None:
    """A story that was read stays read when the article that was read expires."""
    bequests = store.records(
        _Bequest,
        "WITH expired AS (SELECT value FROM json_each(?))"
        " SELECT trim(key || ' ' || former_keys) AS keys, (SELECT max(id) FROM articles AS heir"
        "   WHERE heir.story_id = articles.story_id AND heir.id NOT IN expired) AS heir"
        " FROM articles WHERE id IN expired",
        [as_list(expired)],
    )
    articles.add_former_keys(store, [(keys, heir) for keys, heir in bequests if heir])
