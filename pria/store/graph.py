"""Which pages are in the profile's graph, and how much each counts."""

from collections.abc import Iterable

from pria.model.profile import Member, Starter
from pria.store.database import LISTED, Store, as_list

APPRAISALS = "appraisals"
"""The array of what the walk last made of each story."""


def members(store: Store) -> list[Member]:
    """The pages that have not decayed."""
    return store.records(
        Member,
        """
        SELECT pages.id, title, site, kind, sensitive IS 0 AS is_quotable, analysis_id, weight,
            fresh_at, standing, coalesce(level, 0) AS emphasis,
            iif(interests.is_quotable, name, NULL) AS interest,
            (SELECT max(at) FROM visits WHERE page_id = pages.id AND at > 0) AS read_at,
            (SELECT max(at) FROM visits WHERE page_id = pages.id AND signal = 'visit' AND at > 0)
                AS browsed_at,
            (SELECT signal FROM visits WHERE page_id = pages.id
                ORDER BY instr('like visit bookmark post', signal) LIMIT 1) AS signal
        FROM standings CROSS JOIN pages ON pages.id = standings.page_id
        LEFT JOIN emphases ON emphases.page_id = pages.id
        LEFT JOIN interest_pages ON interest_pages.page_id = pages.id
        LEFT JOIN interests ON interests.id = interest_id
        WHERE analysis_id IS NOT NULL AND NOT hidden
        ORDER BY fresh_at DESC, last_read DESC, key
        """,
    )


def census(store: Store) -> dict[str, int]:
    counts = store.pairs("SELECT standing, count(*) FROM standings GROUP BY standing")
    return {"new": 0, "active": 0, "core": 0} | counts


def set_standings(store: Store, standings: dict[int, str], decayed: Iterable[int]) -> None:
    store.run_many(
        "UPDATE standings SET standing = ? WHERE page_id = ?",
        [(standing, page_id) for page_id, standing in standings.items()],
    )
    store.run(
        f"DELETE FROM standings WHERE page_id IN {LISTED}",
        [as_list(decayed)],
    )


def set_emphasis(store: Store, page_ids: Iterable[int], level: int) -> None:
    store.run(
        f"INSERT OR REPLACE INTO emphases SELECT id, ? FROM pages WHERE id IN {LISTED}",
        [level, as_list(page_ids)],
    )


def emphases_by_key(store: Store) -> dict[str, int]:
    return store.pairs("SELECT key, level FROM emphases JOIN pages ON id = page_id WHERE level")


def any_unlearnt(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM pages WHERE analysis_id IS NULL AND NOT hidden LIMIT 1"))


def starters(store: Store) -> list[Starter]:
    return store.records(Starter, "SELECT name, analysis_id FROM starters ORDER BY id")


def replace_starters(store: Store, texts: Iterable[tuple[str, str]]) -> None:
    with store.transaction():
        store.run("DELETE FROM starters")
        store.run_many("INSERT INTO starters (name, title) VALUES (?, ?)", texts)


def news_analysis_ids(store: Store) -> list[int]:
    return store.column("SELECT analysis_id FROM story_facts WHERE analysis_id NOT NULL")
