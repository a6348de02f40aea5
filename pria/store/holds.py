"""Visits that left a browser, or went with those that did, and wait for the user's answer."""

from collections.abc import Iterable

from pria.model.sources import Cause, Hold, Stored
from pria.store.database import LISTED, Store, as_list

_OF_HOLD = "source_id = ? AND held_for = ?"


def add(store: Store, source_id: int, visits: Iterable[Stored], cause: Cause, at: float) -> None:
    """A visit later than `at`, and than all of its page's, will put that page back in use."""
    store.run_many(
        "UPDATE visits SET state = iif(state = 'present', 'held', state), held_for = ?1,"
        " held_at = max(?2, (SELECT max(at) FROM visits AS other WHERE other.page_id = ?3))"
        " WHERE page_id = ?3 AND source_id = ?4 AND at = ?5",
        [(cause, at, visit.page_id, source_id, visit.at) for visit in visits],
    )


def supplied_elsewhere(store: Store, source_id: int, page_ids: Iterable[int]) -> set[int]:
    """The pages that another source still vouches for.

    An opening that PrIA or its extension saw only echoes the browser's visit. And a browser in
    which the page was deleted earlier has had its say.
    """
    return set(
        store.column(
            "SELECT page_id FROM visits JOIN sources ON sources.id = source_id"
            f" WHERE page_id IN {LISTED} AND source_id <> ?"
            " AND NOT (kind IN ('pria', 'extension') AND signal = 'visit')"
            " AND held_for IS NOT 'elsewhere'",
            [as_list(page_ids), source_id],
        )
    )


def release_returned(store: Store, source_id: int) -> list[int]:
    """Expired visits were held only for the sake of others. If those are back, so are they."""
    present = "visits JOIN pages ON pages.id = page_id WHERE source_id = ?1 AND state = 'present'"
    return store.column(
        f"""
        WITH sites AS MATERIALIZED (SELECT site, min(at) AS since FROM {present} GROUP BY site)
        UPDATE visits INDEXED BY visits_held SET held_for = NULL, held_at = NULL
        WHERE source_id = ?1 AND held_for NOT NULL AND state = 'expired' AND CASE held_for
            WHEN 'site' THEN held_at >= (
                SELECT since FROM sites JOIN pages USING (site) WHERE pages.id = visits.page_id
            )
            ELSE (SELECT min(since) FROM sites) <= coalesce((
                SELECT max(at) FROM visits
                WHERE source_id = ?1 AND held_for = 'cleared' AND state = 'held'
            ), 1e300)
        END
        RETURNING page_id
        """,
        [source_id],
    )


def listed(store: Store) -> list[Hold]:
    return store.records(
        Hold, "SELECT DISTINCT source_id, held_for AS cause FROM visits WHERE held_for NOT NULL"
    )


def hidden_pages(store: Store, hold: Hold) -> dict[int, str]:
    """Each one's site, by its id."""
    return store.pairs(
        f"SELECT id, site FROM visits JOIN pages ON id = page_id WHERE {_OF_HOLD} AND hidden", hold
    )


def keep(store: Store, hold: Hold) -> list[int]:
    return store.column(
        "UPDATE visits SET state = 'kept', held_for = NULL, held_at = NULL"
        f" WHERE {_OF_HOLD} RETURNING page_id",
        hold,
    )


def remove(store: Store, hold: Hold) -> list[int]:
    return store.column(f"DELETE FROM visits WHERE {_OF_HOLD} RETURNING page_id", hold)
