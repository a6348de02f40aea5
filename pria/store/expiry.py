"""When articles leave the pool, and how they are kept from coming back."""

from collections.abc import Collection
from typing import NamedTuple

from pria.clock import DAY
from pria.store import articles, pool_clock, stories
from pria.store.database import LISTED, Store, as_list

# Far above three days of the shelf and anyone's own feeds. It stops a feed that has run wild.
MAX_ARTICLES = 200_000
LIFE = 3 * DAY
LIFE_WHILE_LISTED = 7 * DAY
# Main events stay for timelines, and for whoever has been away for a week.
LIFE_OF_MAIN_EVENTS, MAIN_OUTLETS = 8 * DAY, 4
# A feed's latest few articles wait for its next post, so a monthly feed is never absent.
# All those of a feed that is failing wait as long.
LATEST = 3
LIFE_OF_LATEST = 35 * DAY
# How long an expired article must be missing from its feed before its hash is dropped.
REMEMBERED = 7 * DAY

# Only indexes are read until an article is known to have had its time.
_AGED = f"""
    WITH latest AS MATERIALIZED (
        SELECT articles.id FROM feeds JOIN articles ON articles.id IN (
            SELECT id FROM articles WHERE feed_id = feeds.id
            ORDER BY first_seen DESC, published DESC, id LIMIT {LATEST}
        )
    )
    SELECT id FROM articles INDEXED BY articles_by_age
    WHERE first_seen <= :now - {LIFE} AND NOT (
        (position NOT NULL AND first_seen > :now - {LIFE_WHILE_LISTED})
        OR (first_seen > :now - {LIFE_OF_MAIN_EVENTS} AND EXISTS (
            SELECT 1 FROM story_facts
            WHERE story_id = articles.story_id AND public_outlets >= {MAIN_OUTLETS}
        ))
        OR (first_seen > :now - {LIFE_OF_LATEST} AND (
            id IN latest OR feed_id IN (SELECT id FROM feeds WHERE error NOT NULL)
        ))
    )
"""
# The feeds with most articles give up their oldest.
_SURPLUS = """
    SELECT id FROM articles ORDER BY row_number() OVER (
        PARTITION BY feed_id ORDER BY first_seen DESC, published DESC, id
    ), first_seen DESC LIMIT -1 OFFSET ?
"""


class _Expired(NamedTuple):
    feed_id: int
    key: str
    title: str
    stated: float | None


def expire(store: Store, now: float) -> None:
    with store.transaction():
        now = pool_clock.advance(store, now)
        _retire(store, store.column(_AGED, {"now": now}), now)
        if store.value("SELECT count(*) FROM articles") > MAX_ARTICLES:
            _retire(store, store.column(_SURPLUS, [MAX_ARTICLES]), now)
        stories.drop_ended(store, now)


def _retire(store: Store, article_ids: list[int], now: float) -> None:
    query = f"SELECT * FROM articles WHERE id IN {LISTED}"
    store.run_many(
        "INSERT OR REPLACE INTO retired VALUES (?, ?, ?)",
        [
            (each.feed_id, name, now)
            for each in store.records(_Expired, query, [as_list(article_ids)])
            for name in hashes(store, each.key, each.title, each.stated)
        ],
    )
    _bequeath_keys(store, article_ids)
    articles.delete(store, article_ids)


def hashes(store: Store, key: str, title: str, stated: float | None) -> list[bytes]:
    """An article is known again by its address, or by its headline and date."""
    names = [key, f"{stated:.0f} {title}"] if stated else [key]
    return [store.keyed_hash("article", name) for name in names]


def retired(store: Store, feed_id: int) -> set[bytes]:
    return set(store.column("SELECT hash FROM retired WHERE feed_id = ?", [feed_id]))


def note_listed(store: Store, feed_id: int, listed: Collection[bytes], now: float) -> None:
    now = pool_clock.trusted(store, now)
    store.run_many(
        "UPDATE retired SET last_seen = max(last_seen, ?) WHERE feed_id = ? AND hash = ?",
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
        f"WITH expired AS {LISTED}"
        " SELECT trim(key || ' ' || former_keys) AS keys, (SELECT max(id) FROM articles AS heir"
        "   WHERE heir.story_id = articles.story_id AND heir.id NOT IN expired) AS heir"
        " FROM articles WHERE id IN expired",
        [as_list(expired)],
    )
    articles.add_former_keys(store, [(keys, heir) for keys, heir in bequests if heir])
