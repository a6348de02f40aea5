"""Questions about the pages as a whole."""

from collections import defaultdict

from pria.model.export import ExportedPage, ExportedVisit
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
        ) AS verdict
        FROM pages JOIN visits ON page_id = pages.id
        WHERE analysis_id IS NOT NULL AND NOT hidden GROUP BY pages.id ORDER BY last_read DESC
        """,
    )


def everything_read(store: Store) -> list[ExportedPage]:
    # Not through SQLite's JSON, which would round the times.
    visits: dict[int, list[ExportedVisit]] = defaultdict(list)
    for page_id, at, dwell, signal, source, made_in in store.rows(
        "SELECT page_id, at, dwell, signal, name, iif(kind = 'pria', location, NULL)"
        " FROM visits JOIN sources ON sources.id = source_id ORDER BY page_id, at"
    ):
        visit = ExportedVisit(at=at, dwell=dwell, signal=signal, source=source)
        visits[page_id].append({**visit, "made_in": made_in} if signal == "like" else visit)
    return [
        ExportedPage(
            id=id,
            url=url,
            key=key,
            title=title,
            description=description,
            body=body,
            certainty=certainty or 0,
            hidden=bool(hidden),
            visits=visits[id],
        )
        for id, url, key, title, description, body, hidden, certainty in store.rows(
            "SELECT id, url, key, title, description, body, hidden,"
            " (SELECT max(certainty) FROM visits WHERE page_id = pages.id) FROM pages"
        )
    ]
