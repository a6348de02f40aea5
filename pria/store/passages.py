"""The texts of pages and saves, kept as passages with a vector each."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pria.store.database import LISTED, Store, as_list

PER_TEXT = 4096
"""A passage's id is its text's times this, plus its place in the text."""

_OF_TEXT = f"passages.id BETWEEN texts.id * {PER_TEXT} AND texts.id * {PER_TEXT} + {PER_TEXT - 1}"
_WHOLE = f"(SELECT group_concat(text, '' ORDER BY passages.id) FROM passages WHERE {_OF_TEXT})"


class StoredText(NamedTuple):
    text: str
    imported: bool


class Unembedded(NamedTuple):
    id: int
    title: str


def stored(store: Store, findable_id: int) -> StoredText | None:
    query = f"SELECT {_WHOLE} AS text, imported FROM texts WHERE page_id = ?1 OR mark_id = -?1"
    return store.record(StoredText, query, [findable_id])


def text_of(store: Store, findable_id: int) -> str:
    return found.text if (found := stored(store, findable_id)) else ""


def all_texts(store: Store) -> dict[int, str]:
    """By page id and, for a save, by minus its story's."""
    return store.pairs(f"SELECT findable_id, {_WHOLE} FROM texts")


def put(
    store: Store, findable_id: int, passages: Sequence[tuple[str, str]], imported: bool
) -> bool:
    """Each passage comes with its split words. False if there is no such page or save."""
    with store.transaction():
        drop(store, [findable_id])
        text_id = store.value(
            "INSERT INTO texts (page_id, mark_id, imported)"
            " SELECT iif(id > 0, id, NULL), iif(id < 0, -id, NULL), ? FROM findable WHERE id = ?"
            " RETURNING id",
            [imported, findable_id],
        )
        if text_id:
            rows = enumerate(passages[:PER_TEXT], text_id * PER_TEXT)
            # In one statement, since the index writes a new segment after each.
            store.run(
                "INSERT INTO passages SELECT value ->> 0, value ->> 1, value ->> 2"
                " FROM json_each(?)",
                [as_list((passage_id, *passage) for passage_id, passage in rows)],
            )
    return bool(text_id)


def note_opening(store: Store, page_id: int, opening: str) -> None:
    """What the profile analyses of a page's text."""
    store.run("UPDATE pages SET body = ? WHERE id = ?", [opening, page_id])


def drop(store: Store, findable_ids: Iterable[int]) -> None:
    store.run(
        "DELETE FROM texts WHERE page_id IN (SELECT value FROM json_each(?1))"
        " OR mark_id IN (SELECT -value FROM json_each(?1))",
        [as_list(findable_ids)],
    )


def no_longer_imported(store: Store) -> list[int]:
    """The pages whose text came from an import that has been undone."""
    return store.column(
        "SELECT page_id FROM texts WHERE imported AND NOT EXISTS (SELECT 1 FROM visits"
        " JOIN sources ON sources.id = source_id"
        " WHERE visits.page_id = texts.page_id AND kind = 'import' AND signal = 'bookmark')"
    )


def merge(store: Store, absorbed_id: int, story_id: int) -> None:
    """Before two stories' marks are merged: a kept text stays with the copy that was saved."""
    store.run(
        "UPDATE texts SET mark_id = ?1 WHERE mark_id = ?2"
        " AND EXISTS (SELECT 1 FROM marks WHERE id = ?1 AND saved_at IS NULL)",
        [story_id, absorbed_id],
    )


def between(store: Store, first_id: int, last_id: int) -> dict[int, str]:
    return store.pairs(
        "SELECT id, text FROM passages WHERE id BETWEEN ? AND ? ORDER BY id", [first_id, last_id]
    )


def of_text(store: Store, text_id: int) -> dict[int, str]:
    return between(store, text_id * PER_TEXT, (text_id + 1) * PER_TEXT - 1)


def unembedded(store: Store, model: str) -> list[Unembedded]:
    """Newest first."""
    return store.records(
        Unembedded,
        "SELECT texts.id, (SELECT title FROM findable WHERE findable.id = findable_id) AS title"
        " FROM texts WHERE model IS NOT ? ORDER BY texts.id DESC",
        [model],
    )


def put_vectors(store: Store, text_id: int, model: str, vectors: bytes) -> None:
    """The text may have been forgotten meanwhile."""
    with store.transaction():
        if store.run("UPDATE texts SET model = ? WHERE id = ?", [model, text_id]):
            store.run("INSERT OR REPLACE INTO text_vectors VALUES (?, ?)", [text_id, vectors])


def vectors(store: Store, text_ids: Iterable[int]) -> dict[int, bytes]:
    return store.pairs(
        f"SELECT text_id, vectors FROM text_vectors WHERE text_id IN {LISTED}",
        [as_list(text_ids)],
    )
