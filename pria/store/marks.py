"""What the user did with each story: opened, liked, disliked or saved it."""

import json
from collections.abc import Iterable

from pria.model.cards import CardContent, outlet_of
from pria.model.marks import Judgement, Mark
from pria.store.database import LISTED, Store, as_list


def find(store: Store, story_id: int) -> Mark | None:
    return store.record(Mark, "SELECT * FROM marks WHERE id = ?", [story_id])


def of_stories(store: Store, story_ids: Iterable[int]) -> dict[int, Mark]:
    query = f"SELECT * FROM marks WHERE id IN {LISTED}"
    return {mark.id: mark for mark in store.records(Mark, query, [as_list(story_ids)])}


def add(
    store: Store, story_id: int, key: str, content: CardContent, analysis_id: int | None
) -> None:
    """Or renew its copy. If the analysis has just expired, the mark gets a new one."""
    store.run(
        "INSERT INTO marks (id, key, site, title, content, analysis_id, touched_at)"
        " VALUES (?, ?, ?, ?, ?, (SELECT id FROM analyses WHERE id = ?), 0)"
        " ON CONFLICT DO UPDATE SET (key, site, title, content, analysis_id) ="
        " (excluded.key, excluded.site, excluded.title, excluded.content, excluded.analysis_id)",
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


def judged(store: Store, limit: int) -> list[Judgement]:
    """A like counts only while its page does."""
    return store.records(
        Judgement,
        "SELECT * FROM marks WHERE verdict IS NOT NULL AND analysis_id IS NOT NULL"
        " AND NOT (verdict = 'like' AND key IN (SELECT key FROM pages WHERE hidden))"
        " ORDER BY judged_at DESC LIMIT ?",
        [limit],
    )


def saved(store: Store) -> list[Mark]:
    return store.records(Mark, "SELECT * FROM marks WHERE saved_at NOT NULL ORDER BY saved_at DESC")


def stories_at(store: Store, keys: Iterable[str]) -> dict[str, int]:
    return store.pairs(f"SELECT key, id FROM marks WHERE key IN {LISTED}", [as_list(keys)])


def merge(store: Store, absorbed_id: int, story_id: int) -> None:
    """A save or an opening of either story stands, and so does the later verdict."""
    if not (absorbed := find(store, absorbed_id)):
        return
    if not (kept := find(store, story_id)):
        store.run(
            "UPDATE marks SET id = ?1, content = json_set(content, '$.id', CAST(?1 AS TEXT))"
            " WHERE id = ?2",
            [story_id, absorbed_id],
        )
        return
    judge = max(kept, absorbed, key=lambda mark: mark.judged_at or 0)
    # The copy that was saved is the one that the user will look for.
    copy, other = (absorbed, kept) if absorbed.saved_at and not kept.saved_at else (kept, absorbed)
    outlets = (*copy.content["also"], other.content, *other.content["also"])
    also = {each["url"]: outlet_of(each) for each in outlets}
    also.pop(copy.content["url"], None)
    delete(store, [absorbed_id])
    update(
        store,
        story_id,
        max(kept.touched_at, absorbed.touched_at),
        key=copy.key,
        site=copy.site,
        title=copy.title,
        content=json.dumps({**copy.content, "id": str(story_id), "also": list(also.values())}),
        opened=kept.opened or absorbed.opened,
        verdict=judge.verdict,
        judged_at=judge.judged_at,
        saved_at=copy.saved_at,
        version=max(kept.version, absorbed.version),
    )


def everything(store: Store) -> list[Mark]:
    return store.records(Mark, "SELECT * FROM marks")


def delete(store: Store, story_ids: Iterable[int]) -> None:
    store.run(f"DELETE FROM marks WHERE id IN {LISTED}", [as_list(story_ids)])
