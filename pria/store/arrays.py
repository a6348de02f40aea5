"""Large binary values, by name."""

from pria.store.database import Store


def get(store: Store, name: str) -> bytes | None:
    value: bytes | None = store.value("SELECT value FROM arrays WHERE name = ?", [name])
    return value


def put(store: Store, name: str, value: bytes) -> None:
    store.run("INSERT OR REPLACE INTO arrays VALUES (?, ?)", [name, value])


def drop(store: Store, name: str) -> None:
    store.run("DELETE FROM arrays WHERE name = ?", [name])


def has(store: Store, name: str) -> bool:
    return bool(store.value("SELECT 1 FROM arrays WHERE name = ?", [name]))
