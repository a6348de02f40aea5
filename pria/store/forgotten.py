"""Keyed hashes of forgotten pages and sites, which keep the next scan from bringing them back."""

import math
from collections.abc import Iterable

from pria.store.database import Store
from pria.urls import parent_sites

FOR_GOOD = math.inf


class Forgotten:
    """The whole list, loaded once for a batch of checks."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._until: dict[bytes, float] = store.pairs("SELECT hash, until FROM forgotten")

    def page_until(self, key: str) -> float:
        return self._lookup("page", key)

    def until(self, key: str, site: str) -> float:
        """Visits up to this time stay out of the store; -inf if the page was never forgotten."""
        return max(self.page_until(key), *(self._lookup("site", s) for s in parent_sites(site)))

    def _lookup(self, kind: str, name: str) -> float:
        if not self._until:
            return -math.inf
        return self._until.get(self._store.keyed_hash(kind, name), -math.inf)


def add(store: Store, kind: str, names: Iterable[str], until: float) -> None:
    """`kind` is "page", named by its URL key, or "site"."""
    store.run_many(
        "INSERT INTO forgotten VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET until = max(until, excluded.until)",
        [(store.keyed_hash(kind, name), until) for name in names],
    )


def end_at(store: Store, kind: str, name: str, until: float) -> bool:
    """Let visits after `until` in again. Returns whether the name was forgotten at all."""
    hashed = store.keyed_hash(kind, name)
    return store.run("UPDATE forgotten SET until = ? WHERE hash = ?", [until, hashed]) > 0
