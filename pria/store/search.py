"""Looking through the pages that were kept."""

from collections.abc import Iterable, Sequence

from pria.store.database import Row, Store, as_list


def word_matches(store: Store, words: Sequence[str], limit: int) -> dict[int, float]:
    """BM25 scores, by page id, of the pages that hold any of the words."""
    if not words:
        return {}
    # Quoted, a word cannot be taken for FTS5's own syntax.
    query = " OR ".join('"{}"'.format(word.replace('"', '""')) for word in words)
    rows = store.rows(
        "SELECT rowid, -bm25(page_words, 1, 0.5, 0.3, 0.3) AS score FROM page_words"
        " WHERE page_words MATCH ? ORDER BY score DESC LIMIT ?",
        [query, limit],
    )
    return {row[0]: row[1] for row in rows}


def searchable(store: Store) -> list[Row]:
    return store.rows(
        "SELECT pages.id, site, embedding FROM pages"
        " LEFT JOIN analyses ON analyses.id = analysis_id WHERE NOT hidden"
    )


def read_between(store: Store, start: float, end: float) -> set[int]:
    return set(store.column("SELECT page_id FROM visits WHERE at >= ? AND at < ?", [start, end]))


def details(store: Store, page_ids: Iterable[int]) -> list[Row]:
    return store.rows(
        "SELECT title, url, site, last_read FROM json_each(?) AS wanted"
        " CROSS JOIN pages ON pages.id = wanted.value",
        [as_list(page_ids)],
    )
