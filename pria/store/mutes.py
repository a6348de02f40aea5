"""Sources, entities and phrases that the user does not want to see."""

from pria.store.database import Store


def listed(store: Store) -> list[dict[str, str]]:
    return [dict(row) for row in store.rows("SELECT kind, value FROM mutes")]


def add(store: Store, kind: str, value: str) -> None:
    store.run("INSERT OR IGNORE INTO mutes VALUES (?, ?)", [kind, value])


def remove(store: Store, kind: str, value: str) -> None:
    store.run("DELETE FROM mutes WHERE kind = ? AND value = ?", [kind, value])
