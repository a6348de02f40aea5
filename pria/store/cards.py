"""The last ranking, and what a card needs beside its story's articles."""

import json
from array import array
from collections.abc import Collection, Iterable, Mapping

from pria.model.edition import PageRead, Place, Ranking
from pria.store import arrays, seen, stories
from pria.store.database import LISTED, Store, as_list
from pria.store.state import State

RANKING = State[Ranking | None]("ranking", None)
REVISITED = State[list[int]]("revisited", [])

_ORDER = State[list[Place]]("order", [])
_REST = "rest"


def order(store: Store) -> list[Place]:
    """The best stories, as feedback last arranged them."""
    return [Place(*place) for place in _ORDER.get(store)]


def put_order(store: Store, places: list[Place]) -> None:
    _ORDER.put(store, places)


def rest(store: Store) -> list[int]:
    """Every other story, best first."""
    return array("q", arrays.get(store, _REST) or b"").tolist()


def put_rest(store: Store, story_ids: Iterable[int]) -> None:
    arrays.put(store, _REST, array("q", story_ids).tobytes())


def note_revisited(store: Store) -> None:
    """Find the stories that have developed, and that the reader has marked or has read."""
    found = store.column(
        """
        SELECT story_id FROM story_facts WHERE developed_at NOT NULL AND (
            story_id IN (SELECT id FROM marks) OR EXISTS (
                SELECT 1 FROM articles WHERE articles.story_id = story_facts.story_id AND (
                    EXISTS (SELECT 1 FROM pages WHERE pages.key = articles.key)
                    OR EXISTS (SELECT 1 FROM pages WHERE title = articles.title COLLATE NOCASE)
                )
            )
        )
        ORDER BY development DESC, outlets DESC
        """
    )
    REVISITED.put(store, found)


def reasons(store: Store, story_ids: Iterable[int]) -> dict[int, str]:
    return store.pairs(f"SELECT * FROM reasons WHERE story_id IN {LISTED}", [as_list(story_ids)])


def put_reasons(store: Store, why: Mapping[int, str], keep: Collection[int]) -> None:
    store.run(f"DELETE FROM reasons WHERE story_id NOT IN {LISTED}", [as_list(keep)])
    store.run_many(
        "INSERT OR IGNORE INTO reasons VALUES (?, ?)", [row for row in why.items() if row[1]]
    )


def blank_reasons(store: Store) -> None:
    store.run("DELETE FROM reasons")


def named(store: Store, keys: Iterable[str]) -> list[int]:
    """The stories that have an article at one of these addresses."""
    return store.column(
        f"SELECT DISTINCT story_id FROM articles WHERE story_id NOT NULL AND key IN {LISTED}",
        [as_list(keys)],
    )


def pages_read(store: Store, keys: Iterable[str], titles: Iterable[str]) -> list[PageRead]:
    visible = "SELECT key, title, last_read, sensitive IS 0 AS quotable FROM pages WHERE NOT hidden"
    return store.records(
        PageRead,
        f"{visible} AND key IN {LISTED} UNION {visible} AND title COLLATE NOCASE IN {LISTED}",
        [as_list(keys), as_list(titles)],
    )


def articles_since(store: Store, story_id: int, version: int) -> set[int]:
    query = "SELECT id FROM articles WHERE story_id = ? AND round >= ?"
    return set(store.column(query, [story_id, version]))


def latest_pages(store: Store, limit: int) -> dict[str, str]:
    """Their titles, by key."""
    return store.pairs(
        "SELECT key, title FROM pages WHERE NOT hidden ORDER BY id DESC LIMIT ?", [limit]
    )


def language(store: Store, analysis_id: int) -> str | None:
    found: str | None = store.value("SELECT language FROM analyses WHERE id = ?", [analysis_id])
    return found


def entities(store: Store, analysis_ids: Iterable[int]) -> dict[int, list[str]]:
    query = f"SELECT id, entities FROM analyses WHERE id IN {LISTED}"
    found = store.pairs(query, [as_list(analysis_ids)])
    return {analysis_id: list(json.loads(names)) for analysis_id, names in found.items()}


def count(store: Store) -> int:
    """How many stories the reader has not dealt with."""
    return stories.count(store) - len(seen.settled(store))
