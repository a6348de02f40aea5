"""Stories: their identities, which outlast their articles and survive merges, and their facts."""

from collections.abc import Iterable, Mapping

from pria.clock import DAY
from pria.model.stories import StoryFacts, Thread
from pria.store import decisions, marks, passages
from pria.store.database import LISTED, Store, as_list
from pria.store.rounds import ROUND

# A phone that has been offline may still name a story this old.
_REMEMBERED = 60 * DAY
# A thread is named after its most widely carried stories.
_NAMED_AFTER = 20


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
        passages.merge(store, absorbed_id, story_id)
        marks.merge(store, absorbed_id, story_id)
        decisions.merge(store, absorbed_id, story_id)
        store.run("DELETE FROM stories WHERE id = ?", [absorbed_id])


def dissolve(store: Store, merged_into: Mapping[int, int]) -> None:
    """Merge stories whose ids have never been shown, and on which nothing can hang."""
    moves = [(story_id, absorbed_id) for absorbed_id, story_id in merged_into.items()]
    for table in ("articles", "story_aliases"):
        store.run_many(f"UPDATE {table} SET story_id = ? WHERE story_id = ?", moves)
    store.run(f"DELETE FROM stories WHERE id IN {LISTED}", [as_list(merged_into)])


def drop_ended(store: Store, now: float) -> None:
    """Old stories that have no article and no mark, and through which no thread is followed."""
    store.run(
        "DELETE FROM stories WHERE founded_at < ? AND id NOT IN (SELECT id FROM marks)"
        " AND NOT EXISTS (SELECT 1 FROM articles WHERE story_id = stories.id)"
        " AND id NOT IN (SELECT coalesce(story_id, CAST(value AS INTEGER)) FROM follows"
        "  LEFT JOIN story_aliases ON alias = CAST(value AS INTEGER) WHERE kind = 'thread')",
        [now - _REMEMBERED],
    )


def facts(store: Store, story_ids: Iterable[int]) -> dict[int, StoryFacts]:
    query = f"SELECT * FROM story_facts WHERE story_id IN {LISTED}"
    return {each.story_id: each for each in store.records(StoryFacts, query, [as_list(story_ids)])}


def current_version(store: Store) -> int:
    """An upgraded store's stories count as those of the first round."""
    return max(1, ROUND.get(store))


def count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM story_facts"))


def homes(store: Store, sources: Iterable[str]) -> dict[str, str]:
    """Where these publishers live, as far as any article in the pool says."""
    found = store.pairs(
        "SELECT value, (SELECT home FROM articles"
        " WHERE source = value COLLATE NOCASE AND home NOT NULL) FROM json_each(?)",
        [as_list(sources)],
    )
    return {source: home for source, home in found.items() if home}


def listed_by_google(store: Store) -> dict[str, int]:
    """The story behind each redirect that a feed lists now, in the feeds' own order."""
    return store.pairs(
        "SELECT via_google, story_id FROM articles WHERE via_google NOT NULL"
        " AND position NOT NULL AND story_id NOT NULL ORDER BY feed_id, position"
    )


def thread_of(store: Store, story_id: int) -> int | None:
    """Also of a story that has been merged into another, or has left the pool."""
    query = "SELECT thread_id FROM stories WHERE id = ?"
    thread_id: int | None = store.value(query, [current_id(store, story_id)])
    return thread_id


def in_thread(store: Store, thread_id: int) -> list[StoryFacts]:
    query = "SELECT * FROM story_facts WHERE thread_id = ? ORDER BY published DESC"
    return store.records(StoryFacts, query, [thread_id])


def threads(store: Store, thread_ids: Iterable[int]) -> dict[int, Thread]:
    sizes: dict[int, int] = store.pairs(
        f"SELECT thread_id, count(*) FROM story_facts WHERE thread_id IN {LISTED} GROUP BY 1",
        [as_list(thread_ids)],
    )
    return {each: Thread(each, _title_of(store, each), size) for each, size in sizes.items()}


def _title_of(store: Store, thread_id: int) -> str:
    """The two names that most of its leads have, or else its main headline."""
    leads = (
        "WITH leads AS (SELECT * FROM story_facts WHERE thread_id = ?"
        f" ORDER BY outlets DESC, story_id LIMIT {_NAMED_AFTER})"
    )
    names = store.column(
        f"{leads} SELECT name.key FROM leads JOIN analyses ON analyses.id = analysis_id,"
        " json_each(entities) AS name GROUP BY name.key HAVING count(*) > 1"
        " ORDER BY count(*) DESC, sum(name.value) DESC, name.key LIMIT 2",
        [thread_id],
    )
    if len(names) == 2 and any(word[:5] in names[0] for word in names[1].split()):
        del names[1]
    headline = f"{leads} SELECT title FROM leads JOIN articles ON articles.id = lead_id LIMIT 1"
    return " · ".join(names) or str(store.value(headline, [thread_id]))


def main_events(
    store: Store, now: float, horizon: float = DAY, limit: int = 12, per_thread: int = 1
) -> list[StoryFacts]:
    """Weightiest first: by public outlets and focus, which count a third at `horizon` old."""
    carried = "FROM story_facts WHERE public_outlets > 1"
    # Offline, or with a clock that is ahead, the last news there was is still the news.
    now = min(now, store.value(f"SELECT max(latest) {carried}") or now)
    recent = store.records(StoryFacts, f"SELECT * {carried} AND latest > ?", [now - 2 * horizon])

    def weight(each: StoryFacts) -> tuple[float, int]:
        age = max(0, now - each.peak) / horizon
        return each.public_outlets * each.focus / 3**age, -each.story_id

    chosen: list[StoryFacts] = []
    for each in sorted(recent, key=weight, reverse=True):
        if len(chosen) == limit:
            break
        if sum(other.thread_id == each.thread_id for other in chosen) < per_thread:
            chosen.append(each)
    return chosen
