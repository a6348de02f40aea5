"""Connected browser extensions."""

from pria.model.extension import Extension
from pria.store.database import Store


def add(store: Store, credential: str, name: str, at: float) -> None:
    store.run(
        "INSERT INTO extensions (fingerprint, name, connected_at) VALUES (?, ?, ?)",
        [_fingerprint(store, credential), name, at],
    )


def holding(store: Store, credential: str) -> Extension | None:
    query = "SELECT * FROM extensions WHERE fingerprint = ?"
    return store.record(Extension, query, [_fingerprint(store, credential)])


def listed(store: Store) -> list[Extension]:
    return store.records(Extension, "SELECT * FROM extensions ORDER BY id")


def remove(store: Store, extension_id: int) -> None:
    store.run("DELETE FROM extensions WHERE id = ?", [extension_id])


def _fingerprint(store: Store, credential: str) -> bytes:
    return store.keyed_hash("extension", credential)
