"""Which pages are in the profile's graph, and how much each counts."""

from collections.abc import Iterable, Sequence

from pria.store.database import Row, Store, as_list


def members(store: Store, limit: int) -> list[Row]:
    """The freshest pages that have not decayed. `standing` is NULL until a rebuild sees one."""
    return store.rows(
        """
        SELECT id, title, analysis_id, weight, fresh_at, last_read, standing,
               coalesce(level, 0) AS emphasis
        FROM pages LEFT JOIN emphases ON emphases.page_id = id
        LEFT JOIN standings ON standings.page_id = id
        WHERE standing IS NOT 'decayed' AND analysis_id IS NOT NULL AND NOT hidden
        ORDER BY fresh_at DESC, last_read DESC, key LIMIT ?
        """,
        [limit],
    )


def set_standings(store: Store, standings: Sequence[tuple[int, str]]) -> None:
    store.run_many(
        "INSERT OR REPLACE INTO standings SELECT id, ? FROM pages WHERE id = ?",
        [(standing, page_id) for page_id, standing in standings],
    )


def set_emphasis(store: Store, page_ids: Iterable[int], level: int) -> None:
    store.run(
        "INSERT OR REPLACE INTO emphases"
        " SELECT id, ? FROM pages WHERE id IN (SELECT value FROM json_each(?))",
        [level, as_list(page_ids)],
    )


def emphases(store: Store) -> dict[int, int]:
    return {row[0]: row[1] for row in store.rows("SELECT page_id, level FROM emphases")}


def starters(store: Store) -> list[Row]:
    return store.rows("SELECT name, analysis_id FROM starters ORDER BY id")


def replace_starters(store: Store, texts: Iterable[tuple[str, str]]) -> None:
    with store.transaction():
        store.run("DELETE FROM starters")
        store.run_many("INSERT INTO starters (name, title) VALUES (?, ?)", texts)
