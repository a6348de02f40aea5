"""The pool of candidate articles."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from pria.store.database import Store, as_list


class Content(NamedTuple):
    """What a feed says of an article, and may change."""

    key: str
    guid: str
    title: str
    summary: str
    url: str | None
    via_google: str | None
    source: str
    home: str | None
    site: str
    related: str | None
    stated: float | None


class Known(NamedTuple):
    id: int
    position: int | None
    content: Content


class Article(NamedTuple):
    id: int
    story_id: int | None
    analysis_id: int
    feed_id: int
    position: int | None
    key: str
    former_keys: str
    title: str
    summary: str
    url: str | None
    via_google: str | None
    source: str
    home: str | None
    site: str
    related: str | None
    published: float
    first_seen: float

    def cluster(self) -> list[list[str]]:
        """Title, source, url, via_google and key of each headline that Google lists with it."""
        return json.loads(self.related) if self.related else []


_CONTENT = ", ".join(Content._fields)
_PLACES = ", ".join("?" * len(Content._fields))


def of_feed(store: Store, feed_id: int) -> list[Known]:
    rows = store.rows(f"SELECT id, position, {_CONTENT} FROM articles WHERE feed_id = ?", [feed_id])
    return [Known(row[0], row[1], Content._make(row[2:])) for row in rows]


def analysed(store: Store) -> list[Article]:
    columns = ", ".join(Article._fields)
    rows = store.rows(f"SELECT {columns} FROM articles WHERE +analysis_id NOT NULL ORDER BY id")
    return list(map(Article._make, rows))


def add(store: Store, feed_id: int, placed: Iterable[tuple[int, Content]], now: float) -> None:
    store.run_many(
        f"INSERT INTO articles (feed_id, position, first_seen, published, {_CONTENT})"
        f" VALUES (?, ?, ?, ?, {_PLACES})",
        [(feed_id, place, now, min(each.stated or now, now), *each) for place, each in placed],
    )


def rewrite(store: Store, contents: Iterable[tuple[int, Content]]) -> None:
    store.run_many(
        f"UPDATE articles SET ({_CONTENT}) = ({_PLACES}) WHERE id = ?",
        [(*content, article_id) for article_id, content in contents],
    )


def add_former_keys(store: Store, keys_and_ids: Iterable[tuple[str, int]]) -> None:
    # Bounded, for a feed that gives its articles new addresses at every poll.
    store.run_many(
        "UPDATE articles SET former_keys = ltrim(former_keys || ' ' || ?)"
        " WHERE id = ? AND length(former_keys) < 8000",
        keys_and_ids,
    )


def move(store: Store, positions: Iterable[tuple[int | None, int]]) -> None:
    store.run_many("UPDATE articles SET position = ? WHERE id = ?", positions)


def any_ungrouped(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM articles WHERE story_id IS NULL LIMIT 1"))


def set_stories(store: Store, story_of: dict[int, int]) -> None:
    store.run_many(
        "UPDATE articles SET story_id = ? WHERE id = ?",
        [(story_id, article_id) for article_id, story_id in story_of.items()],
    )


def title_at(store: Store, key: str) -> str | None:
    title: str | None = store.value("SELECT title FROM articles WHERE key = ? LIMIT 1", [key])
    return title


def summaries_for(store: Store, keys: Iterable[str]) -> dict[str, str]:
    rows = store.rows(
        "SELECT key, summary FROM articles"
        " WHERE summary <> '' AND key IN (SELECT value FROM json_each(?)) ORDER BY id DESC",
        [as_list(keys)],
    )
    return dict(map(tuple, rows))


def delete_by_keys(store: Store, keys: Iterable[str]) -> None:
    """Remove every article that holds one of the addresses, as its own or as another's."""
    unwanted = set(keys)
    doomed = [
        article_id
        for article_id, key, former, related in store.rows(
            "SELECT id, key, former_keys, related FROM articles"
        )
        if not unwanted.isdisjoint(
            name.partition("#")[0]
            for name in (key, *former.split(), *(h[-1] for h in json.loads(related or "[]")))
        )
    ]
    delete(store, doomed)


def delete(store: Store, article_ids: Iterable[int]) -> None:
    store.run(
        "DELETE FROM articles WHERE id IN (SELECT value FROM json_each(?))", [as_list(article_ids)]
    )
