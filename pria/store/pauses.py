"""Each pause is remembered, because the browser still holds its visits afterwards."""

from collections.abc import Iterable
from typing import NamedTuple

from pria.model.moments import Moment, Pause
from pria.store.database import Store


class _Row(NamedTuple):
    id: float
    started: str
    ended: str | None


def listed(store: Store) -> list[Pause]:
    return [
        Pause(id, Moment.from_text(started), Moment.from_text(ended) if ended else None)
        for id, started, ended in store.records(_Row, "SELECT * FROM pauses")
    ]


def is_open(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM pauses WHERE ended IS NULL"))


def start(store: Store, now: float, moment: Moment) -> None:
    store.run("INSERT OR REPLACE INTO pauses VALUES (?, ?, NULL)", [now, moment.as_text()])


def end(store: Store, moment: Moment) -> None:
    store.run("UPDATE pauses SET ended = ? WHERE ended IS NULL", [moment.as_text()])


def adopt(store: Store, pauses: Iterable[Pause]) -> None:
    """These replace their earlier versions. One that either version saw end has ended."""
    store.run_many(
        "INSERT INTO pauses VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET started = ?2, ended = coalesce(?3, ended)",
        [(pause.id, pause.start.as_text(), pause.end and pause.end.as_text()) for pause in pauses],
    )
