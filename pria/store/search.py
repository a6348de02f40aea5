"""Looking through pages and saves, by the ids of the view `findable`."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pria.model.recall import Findable
from pria.store.database import LISTED, Store, as_list

Place = Literal["title", "page", "passage"]
"""'page' is the title, the description and the address."""

_MATCHES: dict[Place, tuple[str, str]] = {
    "title": ("page_words", "title: "),
    "page": ("page_words", ""),
    "passage": ("passage_words", ""),
}


class Listing(NamedTuple):
    """All that can be found, as JSON, so that it is quick to read and to compare with the last."""

    ids: str
    analysis_ids: str
    hidden_ids: str
    texts: str
    """Each text's id, its owner's, and whether the encoder in use has made its vectors."""


def listing(store: Store, model: str) -> Listing:
    found = store.record(
        Listing,
        """
        SELECT json_group_array(id) AS ids,
            json_group_array(coalesce(analysis_id, 0)) AS analysis_ids,
            (SELECT json_group_array(id) FROM pages WHERE hidden) AS hidden_ids,
            (SELECT json_group_array(json_array(id, findable_id, model IS ?)) FROM texts) AS texts
        FROM (
            SELECT id, analysis_id FROM pages
            UNION ALL SELECT -id, analysis_id FROM marks WHERE saved_at NOT NULL
        )
        """,
        [model],
    )
    assert found
    return found


def embeddings(store: Store, analysis_ids: Iterable[int], model: str) -> dict[int, bytes]:
    return store.pairs(
        f"SELECT id, embedding FROM analyses WHERE id IN {LISTED} AND model = ?",
        [as_list(analysis_ids), model],
    )


def holding(store: Store, place: Place, word: str) -> list[int]:
    """The ids of the pages and saves, or of the passages, that have the word in any inflection."""
    table, column = _MATCHES[place]
    # Quoted, a word cannot be taken for FTS5's own syntax.
    expression = '{}"{}"'.format(column, word.replace('"', '""'))
    query = f"SELECT json_group_array(rowid) FROM {table} WHERE {table} MATCH ?"
    return list(json.loads(store.value(query, [expression])))


def unspaced_titles(store: Store) -> dict[int, str]:
    """With their descriptions. The condition is that of the index `pages_unspaced`."""
    return store.pairs(
        "SELECT id, lower(title || ' ' || description) FROM findable"
        " WHERE title GLOB '*[ก-๛ぁ-鿿가-힣]*'"
    )


def sites(store: Store) -> list[str]:
    return store.column(
        "SELECT DISTINCT site FROM pages UNION SELECT site FROM marks WHERE saved_at NOT NULL"
    )


def on_sites(store: Store, wanted: Iterable[str]) -> list[int]:
    return store.column(f"SELECT id FROM findable WHERE site IN {LISTED}", [as_list(wanted)])


def read_between(store: Store, start: float, end: float) -> list[int]:
    return store.column(
        "SELECT page_id FROM visits WHERE source_id IN (SELECT id FROM sources)"
        " AND at >= ?1 AND at < ?2"
        " UNION ALL SELECT -id FROM marks WHERE saved_at >= ?1 AND saved_at < ?2",
        [start, end],
    )


def newest(store: Store, ids: Iterable[int], limit: int) -> list[int]:
    return store.column(
        f"SELECT id FROM findable WHERE id IN {LISTED} ORDER BY read_at DESC, id DESC LIMIT ?",
        [as_list(ids), limit],
    )


def details(store: Store, ids: Iterable[int]) -> dict[int, Findable]:
    found = store.records(
        Findable,
        "SELECT *, (SELECT id FROM texts WHERE page_id = findable.id OR mark_id = -findable.id)"
        f" AS text_id FROM findable WHERE id IN {LISTED}",
        [as_list(ids)],
    )
    return {each.id: each for each in found}


def at(store: Store, key: str) -> list[Findable]:
    """The page with this key, unless it is hidden, and then the saves."""
    ids = store.column(
        "SELECT id FROM pages WHERE key = ?1 AND NOT hidden"
        " UNION ALL SELECT -id FROM marks WHERE key = ?1 AND saved_at NOT NULL",
        [key],
    )
    return sorted(details(store, ids).values(), reverse=True)
