"""The texts of articles in the pool. They are the same for every reader."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from pria.clock import DAY
from pria.model.recall import TextState
from pria.store.database import LISTED, Store, as_list

# Longer than any story is a main event.
_ASKED_FOR = 30 * DAY


class ArticleText(NamedTuple):
    state: TextState
    text: str


class _Deflated(NamedTuple):
    state: TextState
    deflated: bytes


def put(store: Store, article_id: int, found: ArticleText) -> None:
    """The article may have expired meanwhile."""
    store.run(
        "INSERT OR REPLACE INTO article_texts SELECT id, ?, ? FROM articles WHERE id = ?",
        [found.state, zlib.compress(found.text.encode(), 1), article_id],
    )


def at(store: Store, key: str) -> ArticleText | None:
    """The fullest that any feed has for the address."""
    found = store.record(
        _Deflated,
        "SELECT state, deflated FROM articles JOIN article_texts ON article_id = id"
        " WHERE key = ? ORDER BY length(deflated) DESC LIMIT 1",
        [key],
    )
    return found and ArticleText(found.state, zlib.decompress(found.deflated).decode())


def keys(store: Store) -> list[str]:
    return store.column("SELECT key FROM article_texts CROSS JOIN articles ON id = article_id")


def lacking(store: Store, among: Iterable[str]) -> dict[int, str]:
    """Pages and saves with these keys that have no text, though the pool may. By findable id."""
    return store.pairs(
        f"""
        WITH had AS (
            SELECT key FROM articles JOIN article_texts ON article_id = id
            WHERE key IN {LISTED} AND state = 'ready'
        )
        SELECT id, key FROM findable WHERE key IN had AND NOT EXISTS
            (SELECT 1 FROM texts WHERE page_id = findable.id OR mark_id = -findable.id)
        """,
        [as_list(among)],
    )


def feeds_listing(store: Store, key: str) -> list[str]:
    """Their addresses. An account's timeline is no feed."""
    return store.column(
        "SELECT feeds.url FROM articles JOIN feeds ON feeds.id = feed_id"
        " WHERE key = ? AND origin <> 'supplied'",
        [key],
    )


def is_first_request(store: Store, url: str, now: float) -> bool:
    """Notes that the address is being asked for."""
    store.run("DELETE FROM texts_asked WHERE at < ?", [now - _ASKED_FOR])
    asked = [store.keyed_hash("text request", url), now]
    return bool(store.run("INSERT OR IGNORE INTO texts_asked VALUES (?, ?)", asked))
