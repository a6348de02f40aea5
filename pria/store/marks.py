"""What the user did with each story: opened, liked, disliked or saved it."""

import json
from collections.abc import Iterable
from typing import Any

from pria.store.database import Row, Store, as_list


def find(store: Store, story_id: int) -> Row | None:
    return store.row("SELECT * FROM marks WHERE id = ?", [story_id])


def add(
    store: Store, story_id: int, key: str, content: dict[str, Any], analysis_id: int | None
) -> None:
    """If the story's article has just expired with its analysis, the mark gets a new one."""
    store.run(
        "INSERT INTO marks (id, key, site, title, content, analysis_id, touched_at)"
        " VALUES (?, ?, ?, ?, ?, (SELECT id FROM analyses WHERE id = ?), 0)",
        [story_id, key, content["site"], content["title"], json.dumps(content), analysis_id],
    )


def update(store: Store, story_id: int, now: float, **changes: object) -> None:
    """A mark with nothing left on it is removed."""
    assignments = "".join(f", {column} = :{column}" for column in changes)
    store.run(
        f"UPDATE marks SET touched_at = :now{assignments} WHERE id = :id",
        {"id": story_id, "now": now, **changes},
    )
    store.run(
        "DELETE FROM marks WHERE id = ? AND NOT opened AND verdict IS NULL AND saved_at IS NULL",
        [story_id],
    )


def judged(store: Store, limit: int) -> list[Row]:
    return store.rows(
        "SELECT id, title, analysis_id, verdict, judged_at FROM marks"
        " WHERE verdict IS NOT NULL AND analysis_id IS NOT NULL"
        " ORDER BY judged_at DESC LIMIT ?",
        [limit],
    )


def settled(store: Store) -> dict[int, int | None]:
    """Stories that are out of the running, each with the place where it stays, if any."""
    rows = store.rows(
        "SELECT id, iif(verdict IS 'dislike', NULL, pinned_at) FROM marks"
        " WHERE opened OR verdict IS NOT NULL"
    )
    return {row[0]: row[1] for row in rows}


def unpin_all(store: Store) -> None:
    store.run("UPDATE marks SET pinned_at = NULL WHERE pinned_at IS NOT NULL")


def saved(store: Store) -> list[Row]:
    return store.rows(
        "SELECT content, opened, verdict, saved_at FROM marks"
        " WHERE saved_at IS NOT NULL ORDER BY saved_at DESC"
    )


def expire(store: Store, before: float) -> None:
    store.run("DELETE FROM marks WHERE saved_at IS NULL AND touched_at < ?", [before])


def everything(store: Store) -> list[Row]:
    return store.rows("SELECT * FROM marks")


def delete(store: Store, story_ids: Iterable[int]) -> None:
    store.run(
        "DELETE FROM marks WHERE id IN (SELECT value FROM json_each(?))", [as_list(story_ids)]
    )


def keys_of_site(store: Store, site: str) -> list[str]:
    return store.column(
        "SELECT key FROM marks WHERE substr('.' || site, -length(:site) - 1) = '.' || :site",
        {"site": site},
    )
