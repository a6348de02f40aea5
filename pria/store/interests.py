"""The interests, and the pages in each."""

from collections.abc import Collection, Iterable, Mapping

from pria.model.profile import Placed
from pria.store.database import LISTED, Store, as_list

# So many of its pages must be quotable before an interest's name is.
_QUOTABLE_SHARE = 0.8
_ITS_PAGES = "FROM interest_pages JOIN pages ON pages.id = page_id WHERE interest_id = interests.id"


def placed(store: Store) -> list[Placed]:
    """Every page in an interest, hidden and decayed ones too."""
    return store.records(
        Placed,
        """
        SELECT interest_pages.page_id, interest_id, name, hidden, coalesce(level, 0) AS emphasis,
            (SELECT max(at) FROM visits WHERE page_id = pages.id AND at > 0) AS read_at
        FROM interest_pages JOIN interests ON interests.id = interest_id
        JOIN pages ON pages.id = interest_pages.page_id
        LEFT JOIN emphases ON emphases.page_id = pages.id
        """,
    )


def unplaced(store: Store) -> dict[int, int]:
    """The analysis of each page that is in no interest."""
    return store.pairs(
        "SELECT id, analysis_id FROM pages WHERE analysis_id NOT NULL"
        " AND id NOT IN (SELECT page_id FROM interest_pages)"
    )


def reading_times(store: Store) -> list[float]:
    """When each page was last read, where that is known."""
    return store.column(
        "SELECT max(at) FROM visits JOIN pages ON id = page_id"
        " WHERE at > 0 AND NOT hidden GROUP BY page_id"
    )


def page_ids(store: Store, interest_id: str) -> list[int]:
    return store.column(
        "SELECT page_id FROM interest_pages WHERE CAST(interest_id AS TEXT) = ?", [interest_id]
    )


def levels(store: Store) -> dict[str, int]:
    """How far each interest is strengthened or weakened, by its id."""
    return store.pairs(
        "SELECT CAST(interest_id AS TEXT), CAST(round(avg(coalesce(level, 0))) AS INTEGER)"
        " FROM interest_pages LEFT JOIN emphases USING (page_id) GROUP BY interest_id"
    )


def place(store: Store, names: Mapping[int, str | None], listed: Collection[str]) -> None:
    """Move each page to the interest of that name, or out of all."""
    store.run_many(
        "INSERT INTO interests (name, is_listed) SELECT ?1, ?2"
        " WHERE NOT EXISTS (SELECT 1 FROM interests WHERE name = ?1)",
        [(name, name in listed) for name in dict.fromkeys(names.values()) if name],
    )
    store.run(
        f"DELETE FROM interest_pages WHERE page_id IN {LISTED}",
        [as_list(names)],
    )
    store.run_many(
        "INSERT INTO interest_pages SELECT pages.id, interests.id FROM pages, interests"
        " WHERE pages.id = ? AND name = ?",
        list(names.items()),
    )
    prune(store)


def judge_names(store: Store, never: Iterable[str]) -> None:
    store.run(
        f"UPDATE interests SET is_quotable = name NOT IN {LISTED}"
        f" AND coalesce((SELECT avg(sensitive IS 0) {_ITS_PAGES} AND NOT hidden), 0) >= ?",
        [as_list(never), _QUOTABLE_SHARE],
    )


def prune(store: Store) -> None:
    """An interest goes with its last page, or with the last that its name came from."""
    store.run(
        f"""
        DELETE FROM interests WHERE NOT EXISTS (SELECT 1 {_ITS_PAGES} AND (
            is_listed OR NOT hidden AND (
                instr(title || description, name) OR EXISTS (SELECT 1 FROM analyses
                    WHERE id = analysis_id AND instr(' ' || words || ' ', ' ' || name || ' '))
            )
        ))
        """
    )
