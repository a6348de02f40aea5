"""Questions about the pages as a whole."""

import json

from pria.model.pages import ExportedPage, ReadPage
from pria.store.database import Store


def page_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM pages"))


def hidden_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM pages WHERE hidden"))


def keys(store: Store) -> set[str]:
    return set(store.column("SELECT key FROM pages"))


def reading(store: Store) -> list[ReadPage]:
    """Each analysed page, newest first."""
    return store.records(
        ReadPage,
        """
        SELECT title, url, site, analysis_id, max(dwell) AS dwell, count(*) AS visits, coalesce(
            (SELECT verdict FROM marks WHERE marks.key = pages.key),
            iif(max(signal IN ('like', 'bookmark')), 'like', NULL)
        ) AS verdict
        FROM pages JOIN visits ON page_id = pages.id
        WHERE analysis_id IS NOT NULL AND NOT hidden GROUP BY pages.id ORDER BY last_read DESC
        """,
    )


def everything_read(store: Store) -> list[ExportedPage]:
    pages = store.column(
        """
        SELECT json_object(
            'id', id, 'url', url, 'title', title, 'description', description, 'body', body,
            'visits', (
                SELECT json_group_array(
                    json_object('at', at, 'dwell', dwell, 'signal', signal, 'source', name)
                ) FROM visits JOIN sources ON sources.id = source_id WHERE page_id = pages.id
            )
        ) FROM pages
        """
    )
    return list(map(json.loads, pages))
