"""When the user last decided each thing. Actions can arrive out of order, and the newest wins."""

from pria.store.database import Store

Subject = int | str
"""A story's id, or words, which are kept only as a keyed hash."""


def last_at(store: Store, aspect: str, subject: Subject) -> float | None:
    at: float | None = store.value(
        "SELECT at FROM decisions WHERE aspect = ? AND subject = ?", [aspect, _name(store, subject)]
    )
    return at


def note(store: Store, aspect: str, subject: Subject, at: float) -> None:
    store.run(
        "INSERT OR REPLACE INTO decisions VALUES (?, ?, ?)", [aspect, _name(store, subject), at]
    )


def merge(store: Store, absorbed_id: int, story_id: int) -> None:
    store.run(
        "INSERT INTO decisions SELECT aspect, ?, at FROM decisions WHERE subject = ?"
        " ON CONFLICT DO UPDATE SET at = max(at, excluded.at)",
        [story_id, absorbed_id],
    )
    store.run("DELETE FROM decisions WHERE subject = ?", [absorbed_id])


def _name(store: Store, subject: Subject) -> int | bytes:
    return subject if isinstance(subject, int) else store.keyed_hash("decision", subject.casefold())
