"""Questions about the pages as a whole."""

from typing import Any

from pria.store.database import Row, Store


def page_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM pages"))


def hidden_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM pages WHERE hidden"))


def reading(store: Store) -> list[Row]:
    """Each analysed page, newest first, with its visits summed up."""
    return store.rows(
        """
        SELECT title, url, site, analysis_id, max(dwell) AS dwell, count(*) AS visits,
               max(signal IN ('like', 'bookmark')) AS liked,
               (SELECT verdict FROM marks WHERE marks.key = pages.key) AS verdict
        FROM pages JOIN visits ON page_id = pages.id
        WHERE analysis_id IS NOT NULL AND NOT hidden GROUP BY pages.id ORDER BY last_read DESC
        """
    )


def everything_read(store: Store) -> list[dict[str, Any]]:
    pages = {
        row["id"]: {**row, "visits": []}
        for row in store.rows("SELECT id, url, title, description, body FROM pages")
    }
    for visit in store.rows(
        "SELECT page_id, at, dwell, signal, name AS source"
        " FROM visits JOIN sources ON sources.id = source_id"
    ):
        details = dict(visit)
        pages[details.pop("page_id")]["visits"].append(details)
    return list(pages.values())


def all_marks(store: Store) -> list[Row]:
    return store.rows(
        "SELECT title, content ->> 'url' AS url, opened, verdict, saved_at IS NOT NULL AS saved"
        " FROM marks"
    )
