"""Keyed hashes of forgotten pages and sites, which keep the next scan from bringing them back."""

import math
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from pria.model.moments import Moment
from pria.store.database import Store
from pria.urls import parent_sites

FOR_GOOD = math.inf
_UNTILS = "SELECT DISTINCT until FROM forgotten WHERE until NOT NULL"

Kind = Literal["page", "site"]
"""A page is named by its URL key."""


class Rule(NamedTuple):
    """Something that is kept out for good. The first release noted neither kind nor time."""

    rule: bytes
    kind: Kind | None
    made_at: float | None


class _Row(NamedTuple):
    hash: bytes
    until: str | None
    rule: bytes
    kind: Kind | None
    made_at: float | None


class Forgotten:
    """The whole list, loaded once for a batch of checks."""

    def __init__(self, store: Store) -> None:
        self._store, self._secrets = store, _secrets(store)
        self._until: dict[bytes, str | None] = store.pairs("SELECT hash, until FROM forgotten")

    def page_until(self, key: str) -> float:
        """FOR_GOOD if no visit to the page may ever enter."""
        return FOR_GOOD if None in self._lookup("page", key) else -math.inf

    def until(self, key: str, site: str, now: float) -> float:
        """The time up to which the page is forgotten."""
        untils = self._untils(key, site)
        times = (Moment.from_text(each).time(now) if each else FOR_GOOD for each in untils)
        return max(times, default=-math.inf)

    def covers(self, key: str, site: str, at: float, now: float) -> bool:
        """Whether a visit at this time stays out of the store."""
        untils = self._untils(key, site)
        return any(until is None or Moment.from_text(until).covers(at, now) for until in untils)

    def _untils(self, key: str, site: str) -> list[str | None]:
        of_sites = [until for each in parent_sites(site) for until in self._lookup("site", each)]
        return self._lookup("page", key) + of_sites

    def _lookup(self, kind: Kind, name: str) -> list[str | None]:
        if not self._until:
            return []
        hashes = (self._store.keyed_hash(kind, name, secret) for secret in self._secrets)
        return [self._until[hashed] for hashed in hashes if hashed in self._until]


def add_for_good(store: Store, kind: Kind, name: str, aliases: Iterable[str], now: float) -> None:
    """`aliases` are the keys under which the same page is known elsewhere."""
    rule = store.keyed_hash(kind, name)
    store.run_many(
        "INSERT OR REPLACE INTO forgotten VALUES (?, NULL, ?, ?, ?)",
        [(store.keyed_hash(kind, each), rule, kind, now) for each in (name, *aliases)],
    )


def add_pages(store: Store, keys: Iterable[str], until: Moment) -> None:
    store.run_many(
        "INSERT INTO forgotten (hash, until, rule) VALUES (?1, ?2, ?1)"
        " ON CONFLICT DO UPDATE SET until = ?2 WHERE until NOT NULL",
        [(store.keyed_hash("page", key), until.as_text()) for key in keys],
    )


def standing(store: Store) -> list[Rule]:
    return store.records(
        Rule,
        "SELECT DISTINCT rule, kind, made_at FROM forgotten WHERE until IS NULL"
        " ORDER BY made_at DESC",
    )


def rules_on(store: Store, kind: Kind, name: str) -> list[bytes]:
    """The standing rules that keep this very page or site out."""
    query = "SELECT rule FROM forgotten WHERE hash = ? AND until IS NULL"
    hashes = (store.keyed_hash(kind, name, secret) for secret in _secrets(store))
    return [rule for hashed in hashes for rule in store.column(query, [hashed])]


def lift(store: Store, rules: Iterable[bytes], until: Moment) -> None:
    """Let visits after `until` in again."""
    store.run_many(
        "UPDATE forgotten SET until = ? WHERE rule = ? AND until IS NULL",
        [(until.as_text(), rule) for rule in rules],
    )


def moments(store: Store) -> list[Moment]:
    return list(map(Moment.from_text, store.column(_UNTILS)))


def replace_moments(store: Store, change: Callable[[Moment], Moment]) -> None:
    store.run_many(
        "UPDATE forgotten SET until = ?1 WHERE until = ?2 AND ?1 <> ?2",
        [(change(Moment.from_text(until)).as_text(), until) for until in store.column(_UNTILS)],
    )


def carry(source: Store, target: Store) -> None:
    """Whatever either store keeps out, `target` then does."""
    rows, own = source.records(_Row, "SELECT * FROM forgotten"), _secrets(target)
    untils = target.pairs("SELECT hash, until FROM forgotten")
    target.run_many(
        "INSERT OR REPLACE INTO forgotten VALUES (?, ?, ?, ?, ?)",
        [row._replace(until=_later(row.until, untils.get(row.hash, row.until))) for row in rows],
    )
    target.run_many(
        "INSERT INTO adopted_hash_keys VALUES (?)",
        [(secret,) for secret in _secrets(source) if rows and secret not in own],
    )


def _later(one: str | None, other: str | None) -> str | None:
    return one and other and Moment.from_text(one).or_later(Moment.from_text(other)).as_text()


def _secrets(store: Store) -> list[bytes]:
    return store.column("SELECT secret FROM hash_key UNION SELECT secret FROM adopted_hash_keys")
