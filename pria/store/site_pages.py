"""The pages in use, site by site."""

from collections.abc import Iterable

from pria.model.history import PageKind
from pria.model.sites import SitePage
from pria.store.database import LISTED, Store, as_list

_AMONG = f"FROM pages WHERE id IN {LISTED} AND NOT hidden"


def counts(store: Store) -> dict[str, int]:
    """The site with most pages first."""
    return store.pairs(
        "SELECT site, count(*) FROM pages WHERE NOT hidden GROUP BY site ORDER BY 2 DESC, site"
    )


def kinds(store: Store, page_ids: Iterable[int]) -> dict[PageKind, int]:
    query = f"SELECT kind, count(*) {_AMONG} GROUP BY kind ORDER BY 2 DESC"
    return store.pairs(query, [as_list(page_ids)])


def latest(store: Store, page_ids: Iterable[int], limit: int) -> list[SitePage]:
    return store.records(
        SitePage,
        f"SELECT title, url, kind, sensitive IS 1 AS sensitive, last_read {_AMONG}"
        " ORDER BY last_read DESC LIMIT ?",
        [as_list(page_ids), limit],
    )
