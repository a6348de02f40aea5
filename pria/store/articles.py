"""The pool of candidate articles."""

from collections.abc import Iterable

from pria.model.articles import AnalysedHeadline, Article, Content, Known
from pria.store.database import LISTED, Store, as_list

_CONTENT = ", ".join(Content._fields)
_PLACES = ", ".join("?" * len(Content._fields))


def of_feed(store: Store, feed_id: int) -> list[Known]:
    query = f"SELECT id, position, {_CONTENT} FROM articles WHERE feed_id = ? ORDER BY id"
    return [Known._make((*row[:2], Content._make(row[2:]))) for row in store.rows(query, [feed_id])]


def of_stories(store: Store, story_ids: Iterable[int]) -> list[Article]:
    query = f"SELECT * FROM articles WHERE story_id IN {LISTED} ORDER BY id"
    return store.records(Article, query, [as_list(story_ids)])


def headlines(store: Store, analysis_ids: Iterable[int]) -> list[AnalysedHeadline]:
    return store.records(
        AnalysedHeadline,
        "SELECT analysis_id, title, language FROM articles"
        f" JOIN analyses ON analyses.id = analysis_id WHERE analysis_id IN {LISTED}",
        [as_list(analysis_ids)],
    )


def add(store: Store, feed_id: int, placed: Iterable[tuple[int, Content]], now: float) -> list[int]:
    """Returns their ids. Call it inside a transaction."""
    newest = store.value("SELECT coalesce(max(id), 0) FROM articles")
    store.run_many(
        f"INSERT INTO articles (feed_id, position, first_seen, published, {_CONTENT})"
        f" VALUES (?, ?, ?, ?, {_PLACES})",
        [(feed_id, place, now, min(each.stated or now, now), *each) for place, each in placed],
    )
    return store.column("SELECT id FROM articles WHERE id > ? ORDER BY id", [newest])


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


def id_at(store: Store, key: str) -> int:
    return int(store.value("SELECT id FROM articles WHERE key = ?", [key]))


def title_at(store: Store, key: str) -> str | None:
    title: str | None = store.value("SELECT title FROM articles WHERE key = ? LIMIT 1", [key])
    return title


def summaries_for(store: Store, keys: Iterable[str]) -> dict[str, str]:
    return store.pairs(
        "SELECT key, summary FROM articles"
        f" WHERE summary <> '' AND key IN {LISTED} ORDER BY id DESC",
        [as_list(keys)],
    )


def delete_by_keys(store: Store, keys: Iterable[str]) -> None:
    """Remove every article that holds one of the addresses, as its own or as another's."""
    unwanted = set(keys)
    held: dict[int, str] = store.pairs(
        "SELECT id, concat_ws(' ', key, former_keys,"
        " (SELECT group_concat(value ->> '$[#-1]', ' ') FROM json_each(related))) FROM articles"
    )
    doomed = [
        article_id
        for article_id, names in held.items()
        if not unwanted.isdisjoint(name.partition("#")[0] for name in names.split())
    ]
    delete(store, doomed)


def delete(store: Store, article_ids: Iterable[int]) -> None:
    store.run(f"DELETE FROM articles WHERE id IN {LISTED}", [as_list(article_ids)])
