"""What the models made of each text, and which texts still wait for them."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pria.store.database import Store, as_list
from pria.store.state import State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

EMBEDDING_WIDTH = 384
# Half precision halves what must be decrypted, and moves a cosine by under 0.001.
EMBEDDING_TYPE = "<f2"
NEWEST_ANALYSED_PAGE = State("newest_analysed_page", 0)

# Each table that holds texts, with its title, description, address and body.
_TEXT_COLUMNS = {
    "articles": "title, summary AS description, '' AS url, '' AS body",
    "marks": "title, coalesce(content ->> 'summary', '') AS description, '' AS url, '' AS body",
    "starters": "title, '' AS description, '' AS url, '' AS body",
    "pages": "title, description, coalesce(url, '') AS url, body",
}

# CROSS JOIN keeps the list as the outer loop, and so its order, without a sort.
_IN_ORDER = "FROM json_each(?) AS wanted CROSS JOIN analyses ON analyses.id = wanted.value"
# Unlike <>, these two use the index.
_BY_ANOTHER = "SELECT id FROM analyses WHERE model < ?1 OR model > ?1"


class New(NamedTuple):
    text_hash: bytes
    embedding: "NDArray[np.floating]"
    entities: dict[str, int]
    words: list[str]
    language: str | None


class _Stored(NamedTuple):
    embedding: bytes
    entities: str
    words: str


class Waiting(NamedTuple):
    table: str
    id: int
    title: str
    description: str
    url: str
    body: str


def _waiting(store: Store, table: str) -> list[Waiting]:
    order = "last_read DESC" if table == "pages" else "id"
    return store.records(
        Waiting,
        f"SELECT ? AS 'table', id, {_TEXT_COLUMNS[table]} FROM {table}"
        f" WHERE analysis_id IS NULL ORDER BY {order}",
        [table],
    )


def all_waiting(store: Store) -> list[Waiting]:
    return [text for table in _TEXT_COLUMNS for text in _waiting(store, table)]


def any_waiting(store: Store) -> bool:
    return any(
        store.value(f"SELECT 1 FROM {table} WHERE analysis_id IS NULL LIMIT 1")
        for table in _TEXT_COLUMNS
    )


def is_known(store: Store, text_hash: bytes) -> bool:
    return bool(store.value("SELECT 1 FROM analyses WHERE text_hash = ?", [text_hash]))


def add(store: Store, model: str, rows: Iterable[New]) -> None:
    store.run_many(
        "INSERT OR IGNORE INTO analyses (model, text_hash, embedding, entities, words, language)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        [
            (model, text_hash, _packed(vector), json.dumps(names), " ".join(words), language)
            for text_hash, vector, names, words, language in rows
        ],
    )


def any_by_another(store: Store, model: str) -> bool:
    return bool(store.value(f"{_BY_ANOTHER} LIMIT 1", [model]))


def keep_only(store: Store, model: str) -> None:
    """The texts that another model analysed wait again."""
    with store.transaction():
        for table in _TEXT_COLUMNS:
            store.run(
                f"UPDATE {table} SET analysis_id = NULL WHERE analysis_id IN ({_BY_ANOTHER})",
                [model],
            )
        drop_unused(store)


def link(store: Store, texts: Sequence[tuple[Waiting, bytes]]) -> None:
    for table in _TEXT_COLUMNS:
        store.run_many(
            f"UPDATE {table} SET analysis_id = (SELECT id FROM analyses WHERE text_hash = ?)"
            " WHERE id = ? AND title = ?",
            [(text_hash, text.id, text.title) for text, text_hash in texts if text.table == table],
        )
    page_ids = [text.id for text, _ in texts if text.table == "pages"]
    NEWEST_ANALYSED_PAGE.put(store, max([NEWEST_ANALYSED_PAGE.get(store), *page_ids]))


def drop_unused(store: Store) -> None:
    used = " UNION ALL ".join(
        f"SELECT analysis_id FROM {table} WHERE analysis_id IS NOT NULL" for table in _TEXT_COLUMNS
    )
    # The condition on text_hash reads the small index instead of every embedding.
    store.run(
        "DELETE FROM analyses WHERE id IN"
        f" (SELECT id FROM analyses WHERE text_hash > x'' AND id NOT IN ({used}))"
    )


def embeddings(store: Store, analysis_ids: Iterable[int]) -> "NDArray[np.float32]":
    return matrix(b"".join(store.column(f"SELECT embedding {_IN_ORDER}", [_listed(analysis_ids)])))


def contents(
    store: Store, analysis_ids: Iterable[int]
) -> tuple["NDArray[np.float32]", list[dict[str, int]], list[list[str]]]:
    """Embeddings, entities and words, each in the order asked for. Blank if since forgotten."""
    query = f"""
        SELECT coalesce(embedding, zeroblob({2 * EMBEDDING_WIDTH})) AS embedding,
            coalesce(entities, '{{}}') AS entities, coalesce(words, '') AS words
        FROM json_each(?) AS wanted LEFT JOIN analyses ON analyses.id = wanted.value
    """
    rows = store.records(_Stored, query, [_listed(analysis_ids)])
    return (
        matrix(b"".join(row.embedding for row in rows)),
        json.loads(f"[{','.join(row.entities for row in rows)}]"),
        [row.words.split() for row in rows],
    )


def matrix(packed: bytes) -> "NDArray[np.float32]":
    import numpy as np

    return np.frombuffer(packed, EMBEDDING_TYPE).reshape(-1, EMBEDDING_WIDTH).astype(np.float32)


def _packed(vector: "NDArray[np.floating]") -> bytes:
    return vector.astype(EMBEDDING_TYPE).tobytes()


def _listed(analysis_ids: Iterable[int]) -> str:
    return as_list(map(int, analysis_ids))
