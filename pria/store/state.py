"""Single named values, kept as JSON."""

import json
from copy import deepcopy
from dataclasses import dataclass
from typing import Generic, TypeVar

from pria.store.database import Store

Value = TypeVar("Value")


@dataclass(frozen=True)
class State(Generic[Value]):
    """Declared once, with its type, by the module that it belongs to."""

    name: str
    default: Value

    def get(self, store: Store) -> Value:
        stored = store.value("SELECT value FROM state WHERE name = ?", [self.name])
        return deepcopy(self.default) if stored is None else json.loads(stored)

    def put(self, store: Store, value: Value) -> None:
        store.run("INSERT OR REPLACE INTO state VALUES (?, ?)", [self.name, json.dumps(value)])

    def drop(self, store: Store) -> None:
        store.run("DELETE FROM state WHERE name = ?", [self.name])
