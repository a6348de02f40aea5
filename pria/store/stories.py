"""Stories' identities, which outlast their articles and survive merges."""

from collections.abc import Mapping

from pria.clock import DAY
from pria.store import decisions, marks
from pria.store.database import Store

# A phone that has been offline may still name a story this old.
_REMEMBERED = 60 * DAY


def current_id(store: Store, story_id: int) -> int:
    """What a story is called now. An id that PrIA does not know stays as it is."""
    merged_into = store.value("SELECT story_id FROM story_aliases WHERE alias = ?", [story_id])
    return int(merged_into or story_id)


def assign(store: Store, story_of: Mapping[int, int], now: float) -> None:
    """Put articles, by id, into stories, founding those that are new."""
    store.run_many(
        "INSERT OR IGNORE INTO stories (id, founded_at) VALUES (?, ?)",
        [(story_id, now) for story_id in set(story_of.values())],
    )
    store.run_many(
        "UPDATE articles SET story_id = ? WHERE id = ?",
        [(story_id, article_id) for article_id, story_id in story_of.items()],
    )


def merge(store: Store, absorbed_id: int, story_id: int) -> None:
    """Whatever hangs on a story's id must move here."""
    with store.transaction():
        for table in ("articles", "story_aliases"):
            store.run(
                f"UPDATE {table} SET story_id = ? WHERE story_id = ?", [story_id, absorbed_id]
            )
        store.run("INSERT OR REPLACE INTO story_aliases VALUES (?, ?)", [absorbed_id, story_id])
        marks.merge(store, absorbed_id, story_id)
        decisions.merge(store, absorbed_id, story_id)
        store.run("DELETE FROM stories WHERE id = ?", [absorbed_id])


def drop_ended(store: Store, now: float) -> None:
    """Old stories that have neither an article nor a mark."""
    store.run(
        "DELETE FROM stories WHERE founded_at < ? AND id NOT IN (SELECT id FROM marks)"
        " AND NOT EXISTS (SELECT 1 FROM articles WHERE story_id = stories.id)",
        [now - _REMEMBERED],
    )
