"""Questions about the pages as a whole."""

import json
from collections import defaultdict
from typing import NamedTuple

from pria.model.export import ExportedPage, ExportedVisit
from pria.model.history import Signal
from pria.model.pages import ReadPage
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
        ) AS verdict, sensitive, (
            SELECT name FROM interest_pages JOIN interests ON id = interest_id
            WHERE interest_pages.page_id = pages.id
        ) AS interest
        FROM pages JOIN visits ON page_id = pages.id
        WHERE analysis_id IS NOT NULL AND NOT hidden GROUP BY pages.id ORDER BY last_read DESC
        """,
    )


class _Visit(NamedTuple):
    page_id: int
    at: float
    dwell: float | None
    signal: Signal
    source: str
    made_in: str | None


def everything_read(store: Store) -> list[ExportedPage]:
    # Visits do not go through SQLite's JSON, which would round their times.
    visits: dict[int, list[ExportedVisit]] = defaultdict(list)
    for page_id, at, dwell, signal, source, made_in in store.records(
        _Visit,
        "SELECT page_id, at, dwell, signal, name AS source,"
        " iif(kind = 'pria', location, NULL) AS made_in"
        " FROM visits JOIN sources ON sources.id = source_id ORDER BY page_id, at",
    ):
        visit = ExportedVisit(at=at, dwell=dwell, signal=signal, source=source)
        visits[page_id].append({**visit, "made_in": made_in} if signal == "like" else visit)
    pages = store.pairs(
        """
        SELECT id, json_object(
            'id', id, 'url', url, 'key', key, 'title', title, 'description', description,
            'body', body, 'hidden', json(iif(hidden, 'true', 'false')),
            'certainty', (SELECT round(max(certainty), 4) FROM visits WHERE page_id = pages.id)
        ) FROM pages
        """
    )
    return [json.loads(page) | {"visits": visits[page_id]} for page_id, page in pages.items()]
