"""What a round of grouping reads and writes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pria.model.articles import Article
from pria.model.stories import Citation, Member, PackedGist, StoryFacts, StoryState, Told
from pria.store.database import LISTED, Store, as_list
from pria.store.state import State

ROUND = State[int]("grouping_round", 0)
_UNGROUPED = (
    "FROM articles INDEXED BY articles_ungrouped WHERE round IS NULL AND analysis_id NOT NULL"
)


class _Analysed(NamedTuple):
    round: int
    is_public: bool
    language: str | None
    entities: dict[str, int]
    embedding: bytes


def any_waiting(store: Store) -> bool:
    return bool(store.value(f"SELECT 1 {_UNGROUPED} LIMIT 1") or stale(store, 1))


def begin(store: Store) -> int:
    number = ROUND.get(store) + 1
    ROUND.put(store, number)
    return number


def ungrouped(store: Store, most: int) -> list[Article]:
    """In the order of their ids, so that the lower of two stories' ids is the older."""
    return store.records(Article, f"SELECT * {_UNGROUPED} ORDER BY id LIMIT ?", [most])


def stale(store: Store, most: int) -> list[int]:
    return store.column("SELECT id FROM stories WHERE is_stale LIMIT ?", [most])


def members(store: Store, story_ids: Iterable[int]) -> list[Member]:
    """The articles that have been grouped and analysed, in the order of their ids."""
    source = (
        "FROM articles JOIN analyses ON analyses.id = analysis_id JOIN feeds ON feeds.id = feed_id"
        f" WHERE story_id IN {LISTED} AND round NOT NULL ORDER BY articles.id"
    )
    wanted = [as_list(story_ids)]
    articles = store.records(Article, f"SELECT articles.* {source}", wanted)
    rest = store.records(
        _Analysed,
        f"SELECT round, is_public, analyses.language, entities, embedding {source}",
        wanted,
    )
    return [Member(article, *each) for article, each in zip(articles, rest, strict=True)]


def note_grouped(store: Store, citations: Sequence[Citation], number: int) -> None:
    store.run_many("INSERT OR IGNORE INTO citations VALUES (?, ?, ?, ?)", citations)
    grouped = as_list({each.article_id for each in citations})
    store.run(f"UPDATE articles SET round = ? WHERE id IN {LISTED}", [number, grouped])


def cited(store: Store, names: Iterable[int]) -> tuple[list[Citation], dict[int, int]]:
    """The earlier citations of these names, and the story of each one's article."""
    query = f"SELECT * FROM citations WHERE name IN {LISTED} ORDER BY article_id"
    found = store.records(Citation, query, [as_list(names)])
    articles = [as_list({each.article_id for each in found})]
    return found, store.pairs(f"SELECT id, story_id FROM articles WHERE id IN {LISTED}", articles)


def centres(store: Store, since: float) -> dict[int, bytes]:
    return store.pairs(
        "SELECT story_id, centre FROM story_facts CROSS JOIN story_centres USING (story_id)"
        " WHERE latest > ?",
        [since],
    )


def gists(store: Store, story_ids: Iterable[int]) -> list[PackedGist]:
    return store.records(
        PackedGist,
        f"SELECT * FROM story_centres JOIN story_words USING (story_id) WHERE story_id IN {LISTED}",
        [as_list(story_ids)],
    )


def newest(store: Store, most: int) -> list[int]:
    return store.column("SELECT story_id FROM story_facts ORDER BY story_id DESC LIMIT ?", [most])


def states(store: Store, story_ids: Iterable[int]) -> dict[int, StoryState]:
    found = store.records(
        StoryState,
        "SELECT id, stories.thread_id, lead_id, told FROM stories"
        f" LEFT JOIN story_facts ON story_id = id WHERE id IN {LISTED}",
        [as_list(story_ids)],
    )
    return {each.id: each for each in found}


def keep(store: Store, stories: Sequence[tuple[StoryFacts, Told, PackedGist]]) -> None:
    columns, places = ", ".join(StoryFacts._fields), ", ".join("?" * len(StoryFacts._fields))
    store.run_many(
        f"INSERT INTO story_facts ({columns}) VALUES ({places})"
        f" ON CONFLICT DO UPDATE SET ({columns}) = ({places})",
        [(*facts, *facts) for facts, _, _ in stories],
    )
    store.run_many(
        "UPDATE stories SET thread_id = ?, told = ? WHERE id = ?",
        [(facts.thread_id, json.dumps(told), facts.story_id) for facts, told, _ in stories],
    )
    store.run_many(
        "INSERT OR REPLACE INTO story_centres VALUES (?, ?)",
        [(gist.story_id, gist.centre) for *_, gist in stories],
    )
    store.run_many(
        "INSERT OR REPLACE INTO story_words VALUES (?, ?)",
        [(gist.story_id, gist.words) for *_, gist in stories],
    )


def note_fresh(store: Store, story_ids: Iterable[int]) -> None:
    query = f"UPDATE stories SET is_stale = 0 WHERE is_stale AND id IN {LISTED}"
    store.run(query, [as_list(story_ids)])


def threads_of(store: Store, story_ids: Iterable[int]) -> dict[int, int]:
    query = f"SELECT story_id, thread_id FROM story_facts WHERE story_id IN {LISTED}"
    return store.pairs(query, [as_list(story_ids)])


def main_stories(store: Store, thread_ids: Iterable[int], most: int) -> dict[int, int]:
    """The thread of each of these threads' most widely carried stories."""
    return store.pairs(
        "SELECT story_id, thread_id FROM (SELECT story_id, thread_id, row_number() OVER ("
        "  PARTITION BY thread_id ORDER BY outlets DESC, story_id DESC) AS rank"
        f" FROM story_facts WHERE thread_id IN {LISTED}) WHERE rank <= ?",
        [as_list(thread_ids), most],
    )


def join_threads(store: Store, joined: Mapping[int, int]) -> None:
    moves = [(kept, absorbed) for absorbed, kept in joined.items() if kept != absorbed]
    for table in ("stories", "story_facts"):
        store.run_many(f"UPDATE {table} SET thread_id = ? WHERE thread_id = ?", moves)
