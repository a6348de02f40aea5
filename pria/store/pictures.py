"""The main events' pictures. Each goes when its article does."""

from collections.abc import Iterable
from typing import Literal

from pria.store.database import LISTED, Store, as_list

Size = Literal["small", "large"]


def get(store: Store, article_id: int, size: Size) -> bytes | None:
    picture: bytes | None = store.value(
        f"SELECT {size} FROM pictures WHERE article_id = ?", [article_id]
    )
    return picture


def of_stories(store: Store, story_ids: Iterable[int]) -> dict[int, int]:
    """The article whose picture each story has, if it has one."""
    return store.pairs(
        "SELECT story_id, article_id FROM pictures"
        f" WHERE story_id IN {LISTED} AND typeof(small) = 'blob'",
        [as_list(story_ids)],
    )


def has_succeeded(store: Store, story_id: int) -> bool:
    return bool(store.value("SELECT max(succeeded) FROM pictures WHERE story_id = ?", [story_id]))


def attempts(store: Store, story_id: int) -> dict[int, int]:
    """By article."""
    return store.pairs("SELECT article_id, attempts FROM pictures WHERE story_id = ?", [story_id])


def put(store: Store, article_id: int, small: bytes | None, large: bytes | None) -> None:
    """Each call counts as an attempt. The article may have gone while it was made."""
    store.run(
        "INSERT INTO pictures SELECT id, story_id, 1, ?1 NOT NULL, ?1, ?2 FROM articles"
        " WHERE id = ?3 ON CONFLICT DO UPDATE"
        " SET attempts = attempts + 1, succeeded = ?1 NOT NULL, small = ?1, large = ?2",
        [small, large, article_id],
    )
