"""Sources, entities and phrases that the user does not want to see."""

import json

from pria.model.cards import Mute
from pria.store.database import Store


def listed(store: Store) -> list[Mute]:
    muted = store.column("SELECT json_object('kind', kind, 'value', value) FROM mutes")
    return list(map(json.loads, muted))


def add(store: Store, kind: str, value: str) -> None:
    store.run("INSERT OR IGNORE INTO mutes VALUES (?, ?)", [kind, value])


def remove(store: Store, kind: str, value: str) -> None:
    store.run("DELETE FROM mutes WHERE kind = ? AND value = ?", [kind, value])
