"""The texts of articles in the pool. They are the same for every reader."""

import zlib
from typing import NamedTuple

from pria.clock import DAY
from pria.model.recall import TextState
from pria.store.database import Store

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


def lacking(store: Store, since: float) -> dict[int, str]:
    """The keys of saves and of pages read lately that have no text, though the pool has it."""
    return store.pairs(
        """
        SELECT id, key FROM (
            SELECT id, key FROM pages WHERE fresh_at >= ? AND NOT hidden
            AND id NOT IN (SELECT page_id FROM texts WHERE page_id NOT NULL)
            UNION ALL
            SELECT -id, key FROM marks WHERE saved_at NOT NULL
            AND id NOT IN (SELECT mark_id FROM texts WHERE mark_id NOT NULL)
        ) AS wanted
        WHERE EXISTS (SELECT 1 FROM articles JOIN article_texts ON article_id = articles.id
            WHERE articles.key = wanted.key AND state = 'ready')
        """,
        [since],
    )


def is_first_request(store: Store, url: str, now: float) -> bool:
    """Notes that the address is being asked for."""
    store.run("DELETE FROM texts_asked WHERE at < ?", [now - _ASKED_FOR])
    asked = [store.keyed_hash("text request", url), now]
    return bool(store.run("INSERT OR IGNORE INTO texts_asked VALUES (?, ?)", asked))
