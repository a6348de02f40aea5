"""Which pages of the history are to have their text fetched."""

from pria.model.pages import PageAddress
from pria.store.database import Store

MAX_ATTEMPTS = 3


def publishers_homes(store: Store) -> list[str]:
    return store.column("SELECT DISTINCT home FROM articles WHERE home NOT NULL")


def wanted(store: Store, since: float) -> list[PageAddress]:
    """Recently read pages with no text yet, newest first."""
    return store.records(
        PageAddress,
        "SELECT id, url, site FROM pages LEFT JOIN text_requests ON page_id = id"
        " WHERE fresh_at > ? AND body = '' AND url NOT NULL AND NOT hidden"
        " AND coalesce(attempts, 0) < ?"
        " ORDER BY last_read DESC",
        [since, MAX_ATTEMPTS],
    )


def note_attempt(store: Store, page_id: int, is_last: bool) -> None:
    """The page may have been forgotten meanwhile."""
    store.run(
        "INSERT INTO text_requests SELECT id, ? FROM pages WHERE id = ?"
        " ON CONFLICT DO UPDATE SET attempts = attempts + excluded.attempts",
        [MAX_ATTEMPTS if is_last else 1, page_id],
    )
