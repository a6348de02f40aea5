"""Finding every copy of a page, and deleting it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from pria.model.stories import Outlet
from pria.store import pages
from pria.store.analyses import NEWEST_ANALYSED_PAGE
from pria.store.database import LISTED, Store, as_list

MANY_PAGES = 500


class Located(NamedTuple):
    id: int
    key: str
    site: str


def pages_near(store: Store, names: Iterable[str]) -> list[Located]:
    """The pages on the hosts in these names, or on their subdomains."""
    sites = [re.split(r"[/?]|:\d+(?=$|[/?])", name)[0] for name in names]
    return store.records(
        Located,
        f"SELECT id, key, site FROM pages WHERE id IN {LISTED}",
        [as_list(pages.ids_on_sites(store, sites))],
    )


def keys_of(store: Store, page_ids: Iterable[int]) -> list[str]:
    return store.column(
        f"SELECT key FROM pages WHERE id IN {LISTED}",
        [as_list(page_ids)],
    )


def stand_ins_for(store: Store, page_ids: Iterable[int]) -> list[int]:
    """The pages that PrIA itself made for these, from cards with no address of their own."""
    return store.column(
        f"""
        SELECT twin.id FROM pages JOIN pages AS twin ON twin.title = pages.title COLLATE NOCASE
        WHERE pages.id IN {LISTED} AND twin.key GLOB '*[?]story=*'
        """,
        [as_list(page_ids)],
    )


def google_keys_for(store: Store, page_ids: Iterable[int]) -> list[str]:
    """The keys of articles that have these pages' headlines, and no address but Google's."""
    return store.column(
        f"""
        SELECT key FROM articles WHERE url IS NULL AND title COLLATE NOCASE IN
            (SELECT title FROM pages WHERE id IN {LISTED})
        """,
        [as_list(page_ids)],
    )


def delete_pages(store: Store, page_ids: Sequence[int]) -> None:
    purging = indexes_purged_once(store) if len(page_ids) > MANY_PAGES else nullcontext()
    with store.transaction(), purging:
        store.run(f"DELETE FROM pages WHERE id IN {LISTED}", [as_list(page_ids)])


def ever_analysed(store: Store, page_ids: Iterable[int]) -> bool:
    """Whether the topics, the interests or a reason could have drawn on any of these pages."""
    newest = NEWEST_ANALYSED_PAGE.get(store)
    return any(page_id <= newest for page_id in page_ids)


def set_coverage(store: Store, mark_id: int, outlets: list[Outlet]) -> None:
    store.run(
        "UPDATE marks SET content = json_set(content, '$.also', json(?)) WHERE id = ?",
        [as_list(outlets), mark_id],
    )


@contextmanager
def indexes_purged_once(store: Store) -> Iterator[None]:
    """Rewriting a full-text index at the end is far quicker than scrubbing it row by row."""
    indexes = store.column("SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL%fts5%'")
    query = "SELECT v FROM {}_config WHERE k = 'secure-delete'"
    scrubbed = {index: store.value(query.format(index)) or 0 for index in indexes}
    for index in indexes:
        store.run(f"INSERT INTO {index} ({index}, rank) VALUES ('secure-delete', 0)")
    yield
    for index, was in scrubbed.items():
        store.run(f"INSERT INTO {index} ({index}) VALUES ('optimize')")
        store.run(f"INSERT INTO {index} ({index}, rank) VALUES ('secure-delete', ?)", [was])
