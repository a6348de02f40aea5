"""Pages that were read."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pria.model.history import Page, PageKind
from pria.store import visits
from pria.store.database import LISTED, Store, as_list

LONG_READ_SECONDS = 120
GLANCE_SECONDS = 5

# The strongest sign of interest counts, so that two copies of one history weigh the same as one.
_WEIGHT = f"""max(certainty * CASE
    WHEN signal = 'like' THEN 2
    WHEN signal IN ('bookmark', 'post') THEN 1.5
    WHEN dwell >= {LONG_READ_SECONDS} THEN 1.25
    WHEN dwell < {GLANCE_SECONDS} THEN 0.5
    ELSE 1 END)"""


class Unclassified(NamedTuple):
    id: int
    url: str | None
    title: str
    analysis_id: int | None
    text_hash: bytes | None
    """Of the text that was analysed."""


def ids_by_key(store: Store, keys: Iterable[str]) -> dict[str, int]:
    return store.pairs(f"SELECT key, id FROM pages WHERE key IN {LISTED}", [as_list(keys)])


def has_site(store: Store, site: str) -> bool:
    return bool(store.value("SELECT 1 FROM pages WHERE site = ? LIMIT 1", [site]))


def ids_on_sites(store: Store, sites: Iterable[str]) -> list[int]:
    """The pages of these sites and of their subdomains."""
    return store.column(
        "SELECT id FROM pages WHERE site IN (SELECT site"
        " FROM json_each(?), (SELECT DISTINCT site FROM pages)"
        " WHERE substr('.' || site, -length(value) - 1) = '.' || value)",
        [as_list(sites)],
    )


def put(store: Store, pages: Iterable[Page]) -> None:
    store.run_many(
        "INSERT INTO pages (key, url, site, title, description, titled_at, last_read, fresh_at)"
        " VALUES (:key, :url, :site, :title, :description, :titled_at, 0, 0)"
        " ON CONFLICT (key) DO UPDATE SET"
        " url = excluded.url, title = excluded.title, titled_at = excluded.titled_at,"
        " description = coalesce(nullif(excluded.description, ''), description)"
        " WHERE excluded.titled_at >= titled_at AND excluded.titled_at > 0",
        map(vars, pages),
    )


def sum_up(store: Store, page_ids: Iterable[int]) -> None:
    """Bring the columns that sum up a page's visits into line with them."""
    store.run(
        "UPDATE pages SET (last_read, fresh_at, weight, hidden) = (SELECT"
        " coalesce(max(min(nullif(at, 0), visits.fresh_at)), min(visits.fresh_at)),"
        f" max(visits.fresh_at), {_WEIGHT}, {visits.IS_HIDDEN}"
        " FROM visits WHERE page_id = pages.id)"
        f" WHERE id IN {LISTED}"
        " AND EXISTS (SELECT 1 FROM visits WHERE page_id = pages.id)",
        [as_list(page_ids)],
    )


def unvisited(store: Store, page_ids: Iterable[int]) -> list[int]:
    return store.column(
        f"SELECT id FROM pages WHERE id IN {LISTED}"
        " AND NOT EXISTS (SELECT 1 FROM visits WHERE page_id = pages.id)",
        [as_list(page_ids)],
    )


def unclassified(store: Store) -> list[Unclassified]:
    return store.records(
        Unclassified,
        "SELECT pages.id, url, title, analysis_id, text_hash FROM pages"
        " LEFT JOIN analyses ON analyses.id = analysis_id WHERE sensitive IS NULL",
    )


def classify(store: Store, judged: Iterable[tuple[Unclassified, PageKind, bool]]) -> None:
    """A page that has changed its title meanwhile waits for the next round."""
    store.run_many(
        "UPDATE pages SET kind = ?, sensitive = ? WHERE id = ? AND title = ?",
        [(kind, sensitive, page.id, page.title) for page, kind, sensitive in judged],
    )


def quotable_keys(store: Store, keys: Iterable[str]) -> set[str]:
    """Those of the pages that a reason may name."""
    return set(
        store.column(
            f"SELECT key FROM pages WHERE key IN {LISTED} AND sensitive IS 0 AND NOT hidden",
            [as_list(keys)],
        )
    )


def undescribed_keys(store: Store, since: float) -> list[str]:
    return store.column("SELECT key FROM pages WHERE fresh_at >= ? AND description = ''", [since])


def describe(store: Store, descriptions: Mapping[str, str]) -> None:
    """Give pages that have no description the one listed under their key."""
    store.run_many(
        "UPDATE pages SET description = ? WHERE key = ? AND description = ''",
        [(description, key) for key, description in descriptions.items() if description],
    )
