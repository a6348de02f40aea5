"""Looking through the pages that were kept."""

from collections.abc import Iterable, Sequence

from pria.model.pages import FoundPage, SearchablePage
from pria.store.database import Store, as_list


def word_scores(store: Store, words: Sequence[str]) -> dict[int, float]:
    """BM25 scores, by page id, of the pages that hold any of the words."""
    return store.pairs(
        "SELECT rowid, -bm25(page_words, 1, 0.5, 0.3) FROM page_words WHERE page_words MATCH ?",
        [_expression(words, "OR")],
    )


def with_every_word(store: Store, words: Sequence[str]) -> list[int]:
    return store.column(
        "SELECT rowid FROM page_words WHERE page_words MATCH ?", [_expression(words, "AND")]
    )


def searchable(store: Store) -> list[SearchablePage]:
    return store.records(
        SearchablePage,
        "SELECT pages.id, site, last_read, embedding FROM pages"
        " LEFT JOIN analyses ON analyses.id = analysis_id WHERE NOT hidden",
    )


def read_between(store: Store, start: float, end: float) -> list[int]:
    return store.column("SELECT page_id FROM visits WHERE at >= ? AND at < ?", [start, end])


def details(store: Store, page_ids: Iterable[int]) -> list[FoundPage]:
    return store.records(
        FoundPage,
        "SELECT title, url, site, last_read FROM json_each(?) AS wanted"
        " CROSS JOIN pages ON pages.id = wanted.value",
        [as_list(page_ids)],
    )


def _expression(words: Sequence[str], operator: str) -> str:
    # Quoted, a word cannot be taken for FTS5's own syntax.
    return f" {operator} ".join('"{}"'.format(word.replace('"', '""')) for word in words) or '""'
