"""Single named values, kept as JSON."""

import json
from typing import Any

from pria.store.database import Store


def get(store: Store, name: str, default: Any = None) -> Any:
    stored = store.value("SELECT value FROM state WHERE name = ?", [name])
    return default if stored is None else json.loads(stored)


def put(store: Store, name: str, value: Any) -> None:
    store.run("INSERT OR REPLACE INTO state VALUES (?, ?)", [name, json.dumps(value)])


def drop(store: Store, name: str) -> None:
    store.run("DELETE FROM state WHERE name = ?", [name])
