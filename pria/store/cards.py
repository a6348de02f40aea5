"""The stories of the last ranking."""

import json
from collections.abc import Iterable, Mapping, Sequence

from pria.model.cards import CardContent, MarkedCard, RankedCard, Ranking
from pria.store.database import Store, as_list
from pria.store.state import State

RANKING = State[Ranking | None]("ranking", None)


def replace(store: Store, cards: Sequence[RankedCard], names: Mapping[int, list[str]]) -> None:
    """`names` has the addresses and headlines of each story."""
    with store.transaction():
        store.run("DELETE FROM card_names")
        store.run("DELETE FROM cards")
        store.run_many(
            "INSERT INTO cards VALUES (?, ?, ?, ?, ?)",
            [(c.story_id, c.analysis_id, json.dumps(c.content), c.why, c.at_google) for c in cards],
        )
        store.run_many(
            "INSERT OR IGNORE INTO card_names VALUES (?, ?)",
            [(name, card.story_id) for card in cards for name in names[card.story_id]],
        )


def find(store: Store, story_id: int) -> RankedCard | None:
    return store.record(RankedCard, "SELECT * FROM cards WHERE story_id = ?", [story_id])


def contents(store: Store) -> list[CardContent]:
    return list(json.loads(f"[{','.join(store.column('SELECT content FROM cards'))}]"))


def showable(store: Store, story_ids: Iterable[int]) -> list[MarkedCard]:
    """Those not read in a browser since the ranking, in the order given, with their marks."""
    return store.records(
        MarkedCard,
        """
        SELECT story_id, cards.content, why, opened, verdict, saved_at
        FROM json_each(?) AS wanted CROSS JOIN cards ON story_id = wanted.value
        LEFT JOIN marks ON marks.id = story_id
        WHERE pinned_at IS NOT NULL OR NOT EXISTS (
            SELECT 1 FROM card_names WHERE card_names.story_id = cards.story_id AND (
                EXISTS (SELECT 1 FROM pages WHERE key = name)
                OR EXISTS (SELECT 1 FROM pages WHERE title = name COLLATE NOCASE)
            )
        )
        """,
        [as_list(story_ids)],
    )


def names_already_read(store: Store, names: Iterable[str]) -> set[str]:
    """Which of these URL keys and headlines belong to a page in the history."""
    return set(
        store.column(
            """
            SELECT value FROM json_each(?)
            WHERE EXISTS (SELECT 1 FROM pages WHERE pages.key = value)
               OR EXISTS (SELECT 1 FROM pages WHERE title = value COLLATE NOCASE)
            """,
            [as_list(names)],
        )
    )


def in_googles_order(store: Store) -> list[int]:
    return store.column("SELECT story_id FROM cards WHERE at_google NOT NULL ORDER BY at_google")


def named(store: Store, names: Iterable[str]) -> list[int]:
    return store.column(
        "SELECT story_id FROM card_names"
        " WHERE name COLLATE NOCASE IN (SELECT value FROM json_each(?))",
        [as_list(names)],
    )


def delete(store: Store, story_ids: Iterable[int]) -> None:
    store.run(
        "DELETE FROM cards WHERE story_id IN (SELECT value FROM json_each(?))", [as_list(story_ids)]
    )


def blank_reasons(store: Store) -> None:
    store.run("UPDATE cards SET why = '' WHERE why <> ''")


def count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM cards"))
