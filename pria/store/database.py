"""The SQLCipher connection."""

import hmac
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import sqlcipher3

from pria.errors import BusyError, StoreError
from pria.store.records import Record, Row, maker

BUSY_SECONDS = 30
LISTED = "(SELECT value FROM json_each(?))"
"""Follows `IN`, and takes `as_list(values)` as its parameter."""

# A page that has left the cache must be decrypted again.
_CACHE_KIB = 32_000

Parameters = Sequence[Any] | dict[str, Any]


class Store:
    """One connection, for one thread at a time. Only modules in this package give it SQL."""

    def __init__(self, path: Path, secret: str) -> None:
        self.path = path
        self._secret = secret
        self._scrub_wanted = False
        with self._advice():
            self._connection = sqlcipher3.connect(
                str(path), timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        self.run("PRAGMA cipher_log_level = NONE")
        self.run("PRAGMA key = '{}'".format(secret.replace("'", "''")))
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
            self.run(f"PRAGMA {pragma}")
        self.run(f"PRAGMA cache_size = -{_CACHE_KIB}")

    def sibling(self) -> "Store":
        """Another connection, for another thread, without asking the keyring again."""
        return Store(self.path, self._secret)

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, parameters: Parameters = ()) -> int:
        """Execute one statement, and return how many rows it changed."""
        with self._advice():
            return int(self._connection.execute(sql, parameters).rowcount)

    def run_many(self, sql: str, parameter_rows: Iterable[Parameters]) -> None:
        with self.transaction(), self._advice():
            self._connection.executemany(sql, parameter_rows)

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with self._advice():
            return list(self._connection.execute(sql, parameters))

    def records(self, kind: type[Record], sql: str, parameters: Parameters = ()) -> list[Record]:
        with self._advice():
            cursor = self._connection.execute(sql, parameters)
            return list(map(maker(kind, tuple(name for name, *_ in cursor.description)), cursor))

    def record(self, kind: type[Record], sql: str, parameters: Parameters = ()) -> Record | None:
        return next(iter(self.records(kind, sql, parameters)), None)

    def pairs(self, sql: str, parameters: Parameters = ()) -> dict[Any, Any]:
        """The second column, by the first."""
        return {row[0]: row[1] for row in self.rows(sql, parameters)}

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        return next(iter(self.column(sql, parameters)), None)

    def transaction(self) -> AbstractContextManager[None]:
        """All or nothing. An inner transaction joins the outer one."""
        return self._begin("IMMEDIATE")

    def snapshot(self) -> AbstractContextManager[None]:
        """Reads that agree with each other, whatever other processes write meanwhile."""
        return self._begin("DEFERRED")

    @contextmanager
    def unflushed(self) -> Iterator[None]:
        """Commits that do not wait for the disk. They survive a crash, but not a power cut."""
        self.run("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            self.run("PRAGMA synchronous = FULL")

    def scrub(self) -> None:
        """Once committed, empty the write-ahead log of the earlier versions of deleted rows."""
        self._scrub_wanted = self._connection.in_transaction
        if not self._scrub_wanted:
            self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def verify(self) -> None:
        """Read every page, which checks each one's authentication code."""
        if (verdict := self.value("PRAGMA quick_check(1)")) != "ok":
            raise StoreError(_explain(self.path, f"malformed: {verdict}"))

    def keyed_hash(self, purpose: str, text: str, secret: bytes | None = None) -> bytes:
        """A fingerprint that only someone who can open the store can test a guess against."""
        return hmac.digest(secret or self._hash_key, f"{purpose}\0{text}".encode(), "sha256")[:16]

    @cached_property
    def _hash_key(self) -> bytes:
        # Apart from the store's key, so that the hashes still match in a restored backup.
        return bytes(self.value("SELECT secret FROM hash_key"))

    @contextmanager
    def _begin(self, mode: str) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self.run(f"BEGIN {mode}")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()
        if self._scrub_wanted:
            self.scrub()

    @contextmanager
    def _advice(self) -> Iterator[None]:
        try:
            yield
        except (sqlcipher3.ProgrammingError, sqlcipher3.IntegrityError):
            raise
        except sqlcipher3.DatabaseError as error:
            if "locked" in str(error):
                raise BusyError("Another PrIA command is writing. Try again shortly.") from error
            raise StoreError(_explain(self.path, str(error))) from error


def raw_key(key: bytes) -> str:
    """In this form SQLCipher skips its slow derivation, which only passphrases need."""
    return f"x'{key.hex()}'"


def as_list(values: Iterable[Any]) -> str:
    """One parameter for `LISTED` or `json_each`, whatever the number of values."""
    return json.dumps(list(values))


def _explain(path: Path, cause: str) -> str:
    if "not a database" in cause:
        advice = (
            "The key does not fit it, or the file is damaged. Put the right key back, "
            "or run `pria restore` with a backup"
        )
    elif "malformed" in cause:
        advice = "It is damaged. Run `pria restore` with a backup"
    elif "full" in cause or "I/O" in cause:
        advice = "The disk may be full. Free some space and try again; nothing was lost"
    elif "readonly" in cause or "unable to open" in cause:
        advice = "Make its folder writable and try again"
    else:
        advice = "Run `pria status` for a check"
    return f"Cannot use the store {path} ({cause}). {advice}."
