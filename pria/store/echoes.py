"""The extension's visits. Each echoes one that a history file may also report."""

from collections.abc import Iterable

from pria.model.extension import KnownPage
from pria.store.database import LISTED, Store, as_list

SOURCE = "extension"
"""The kind and the location of the one source that all extensions share."""
SAME_VISIT_SECONDS = 120


def known_page(store: Store, key: str) -> KnownPage | None:
    return store.record(
        KnownPage,
        "SELECT pages.id, hidden, max(certainty) AS certainty,"
        " max(signal = 'bookmark' AND sources.kind = 'pria') AS saved"
        " FROM pages JOIN visits ON page_id = pages.id JOIN sources ON sources.id = source_id"
        " WHERE key = ? GROUP BY pages.id",
        [key],
    )


def merge(store: Store, source_id: int, page_ids: Iterable[int]) -> None:
    """Where a browser has the same visit, that one takes the reading time, and the echo goes."""
    pairs = store.rows(
        f"""
        SELECT echo.dwell, echo.page_id, echo.at, twin.source_id, twin.at,
            min(abs(twin.at - echo.at))
        FROM visits AS echo
        JOIN visits AS twin ON twin.page_id = echo.page_id AND abs(twin.at - echo.at) <= ?
        JOIN sources ON sources.id = twin.source_id AND kind = 'browser'
        WHERE echo.page_id IN {LISTED} AND +echo.source_id = ?
            AND echo.state = 'present' AND twin.state = 'present'
        GROUP BY echo.page_id, echo.at
        """,
        [SAME_VISIT_SECONDS, as_list(page_ids), source_id],
    )
    visit = "page_id = ? AND source_id = ? AND at = ?"
    for seconds, page_id, echo_at, browser_id, at, _ in pairs:
        store.run(f"DELETE FROM visits WHERE {visit}", [page_id, source_id, echo_at])
        if seconds is not None:
            store.run(
                f"UPDATE visits SET (dwell, reading_time) = (?, ?) WHERE {visit}",
                [seconds, seconds, page_id, browser_id, at],
            )
