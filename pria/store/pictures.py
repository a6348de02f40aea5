"""The main events' pictures. Each goes when its article does."""

from collections.abc import Iterable
from typing import Literal

from pria.store.database import Store, as_list

Size = Literal["small", "large"]

_OF_ARTICLES = "FROM pictures WHERE article_id IN (SELECT value FROM json_each(?))"


def get(store: Store, article_id: int, size: Size) -> bytes | None:
    picture: bytes | None = store.value(
        f"SELECT {size} FROM pictures WHERE article_id = ?", [article_id]
    )
    return picture


def pictured(store: Store, article_ids: Iterable[int]) -> set[int]:
    query = f"SELECT article_id {_OF_ARTICLES} AND typeof(small) = 'blob'"
    return set(store.column(query, [as_list(article_ids)]))


def attempts(store: Store, article_ids: Iterable[int]) -> dict[int, int]:
    return store.pairs(f"SELECT article_id, attempts {_OF_ARTICLES}", [as_list(article_ids)])


def put(store: Store, article_id: int, small: bytes | None, large: bytes | None) -> None:
    """Each call counts as an attempt. The article may have gone while it was made."""
    store.run(
        "INSERT INTO pictures SELECT id, 1, ?, ? FROM articles WHERE id = ? ON CONFLICT DO UPDATE"
        " SET attempts = attempts + 1, small = excluded.small, large = excluded.large",
        [small, large, article_id],
    )
