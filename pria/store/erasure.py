"""Deleting pages, and emptying the store."""

from collections.abc import Iterable

from pria.store.analyses import NEWEST_ANALYSED_PAGE
from pria.store.database import Store, as_list

# All that outlives "erase everything": the rules that keep things out, the way into the API, and
# the pairings through which phones are told to forget too.
_KEPT_TABLES = ("state", "hash_key", "revisions", "forgotten", "devices", "invitations")
_KEPT_STATE = (
    "excluded",
    "pauses",
    "token_*",
    "daemon_port",
    "phone*",
    "demo",
)


def keys_of(store: Store, page_ids: Iterable[int]) -> list[str]:
    return store.column(
        "SELECT key FROM pages WHERE id IN (SELECT value FROM json_each(?))",
        [as_list(page_ids)],
    )


def stand_ins_for(store: Store, page_ids: Iterable[int]) -> list[int]:
    """The pages that PrIA itself made for these, from cards with no address of their own."""
    return store.column(
        """
        SELECT twin.id FROM pages JOIN pages AS twin ON twin.title = pages.title COLLATE NOCASE
        WHERE pages.id IN (SELECT value FROM json_each(?)) AND twin.key GLOB '*[?]story=*'
        """,
        [as_list(page_ids)],
    )


def google_keys_for(store: Store, page_ids: Iterable[int]) -> list[str]:
    """The keys of articles that have these pages' headlines, and no address but Google's."""
    return store.column(
        """
        SELECT key FROM articles WHERE url IS NULL AND title COLLATE NOCASE IN
            (SELECT title FROM pages WHERE id IN (SELECT value FROM json_each(?)))
        """,
        [as_list(page_ids)],
    )


def delete_pages(store: Store, page_ids: Iterable[int]) -> None:
    store.run("DELETE FROM pages WHERE id IN (SELECT value FROM json_each(?))", [as_list(page_ids)])


def ever_analysed(store: Store, page_ids: Iterable[int]) -> bool:
    """Whether the topics, the interests or a reason could have drawn on any of these pages."""
    newest = NEWEST_ANALYSED_PAGE.get(store)
    return any(page_id <= newest for page_id in page_ids)


def empty(store: Store) -> None:
    tables = store.column(
        "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
        " AND name NOT LIKE 'sqlite%' AND name NOT IN (SELECT value FROM json_each(?))",
        [as_list(_KEPT_TABLES)],
    )
    with store.transaction():
        store.run("PRAGMA defer_foreign_keys = ON")
        for table in tables:
            store.run(f"DELETE FROM {table}")
        store.run(
            "DELETE FROM state WHERE NOT EXISTS"
            " (SELECT 1 FROM json_each(?) AS kept WHERE name GLOB kept.value)",
            [as_list(_KEPT_STATE)],
        )
