"""The relay's SQLite file. It holds hashes of tokens, and sealed envelopes."""

import hmac
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pria.clock import Clock
from pria.errors import LimitError, StoreError
from pria.files import private_dir
from pria.relay.limits import ENVELOPE_LIFETIME, MAILBOX_LIFETIME, MAX_MAILBOXES
from pria.relay.mailboxes import Delivery, Slot, receipt_of, token_hash

# With no write-ahead log, and with secure_delete, a replaced envelope is gone from the file.
_SCHEMA = """
PRAGMA page_size = 32768;
PRAGMA journal_mode = TRUNCATE;
PRAGMA secure_delete = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS owner (secret_hash TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS mailboxes (
    id         TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL,
    closed     INTEGER NOT NULL,
    expires    REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS envelopes (
    mailbox  TEXT NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    slot     TEXT NOT NULL,
    receipt  TEXT NOT NULL,
    expires  REAL NOT NULL,
    envelope BLOB NOT NULL,
    PRIMARY KEY (mailbox, slot)
);
"""


class RelayDatabase:
    def __init__(self, folder: Path, now: Clock = time.time) -> None:
        self._now = now
        self._lock = threading.Lock()
        self._path = private_dir(folder) / "relay.db"
        self._path.touch(mode=0o600)
        self._connection = sqlite3.connect(self._path, check_same_thread=False)
        with self._transaction() as sql:
            sql.executescript(_SCHEMA)

    def close(self) -> None:
        self._connection.close()

    def has_secret(self) -> bool:
        return self._secret_hash() != ""

    def renew_secret(self) -> str:
        """Make the enrolment secret. Only its hash is kept, so it can be shown just this once."""
        secret = secrets.token_hex(24)
        with self._transaction() as sql:
            sql.execute("DELETE FROM owner")
            sql.execute("INSERT INTO owner VALUES (?)", [token_hash(secret)])
        return secret

    def is_owner(self, token: str) -> bool:
        return hmac.compare_digest(token_hash(token), self._secret_hash())

    def set_mailbox(self, mailbox: str, phone_token_hash: str, closed: bool) -> None:
        """Make or renew a mailbox. A closed one takes nothing more from its phone."""
        expires = self._now() + (ENVELOPE_LIFETIME if closed else MAILBOX_LIFETIME)
        with self._transaction() as sql:
            others = sql.execute("SELECT count(*) FROM mailboxes WHERE id <> ?", [mailbox])
            if others.fetchone()[0] >= MAX_MAILBOXES:
                raise LimitError(f"This relay already has its {MAX_MAILBOXES} mailboxes.")
            sql.execute(
                "INSERT INTO mailboxes VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                " token_hash = excluded.token_hash, closed = excluded.closed,"
                " expires = excluded.expires",
                [mailbox, phone_token_hash, closed, expires],
            )

    def delete_mailbox(self, mailbox: str) -> None:
        with self._transaction() as sql:
            sql.execute("DELETE FROM mailboxes WHERE id = ?", [mailbox])

    def admits(self, mailbox: str, token: str, slot: Slot, writing: bool) -> bool:
        with self._transaction() as sql:
            row = sql.execute(
                "SELECT token_hash, closed FROM mailboxes WHERE id = ? AND expires > ?",
                [mailbox, self._now()],
            ).fetchone()
        if row is None:
            return False
        if writing == (slot is Slot.TO_PHONE):
            return self.is_owner(token)
        phone_token_hash, closed = row
        return hmac.compare_digest(token_hash(token), phone_token_hash) and not (writing and closed)

    def put(self, mailbox: str, slot: Slot, envelope: bytes) -> None:
        with self._transaction() as sql:
            sql.execute(
                "INSERT OR REPLACE INTO envelopes"
                " SELECT id, ?, ?, ?, ? FROM mailboxes WHERE id = ?",
                [slot, receipt_of(envelope), self._now() + ENVELOPE_LIFETIME, envelope, mailbox],
            )

    def get(self, mailbox: str, slot: Slot) -> Delivery | None:
        with self._transaction() as sql:
            row = sql.execute(
                "SELECT envelope, expires FROM envelopes"
                " WHERE mailbox = ? AND slot = ? AND expires > ?",
                [mailbox, slot, self._now()],
            ).fetchone()
        if row is None:
            return None
        envelope, expires = row
        return Delivery(envelope, max(0, self._now() + ENVELOPE_LIFETIME - expires))

    def acknowledge(self, mailbox: str, slot: Slot, receipt: str) -> None:
        with self._transaction() as sql:
            sql.execute(
                "DELETE FROM envelopes WHERE mailbox = ? AND slot = ? AND receipt = ?",
                [mailbox, slot, receipt],
            )

    def expire(self) -> None:
        with self._transaction() as sql:
            sql.execute("DELETE FROM mailboxes WHERE expires <= ?", [self._now()])
            sql.execute("DELETE FROM envelopes WHERE expires <= ?", [self._now()])

    def _secret_hash(self) -> str:
        with self._transaction() as sql:
            row = sql.execute("SELECT secret_hash FROM owner").fetchone()
        return row[0] if row else ""

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._connection:
                yield self._connection
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"Cannot use {self._path} ({error}). Free some space; or, if the file is damaged, "
                "delete it and enrol the laptop again. No reading or feedback is lost by that."
            ) from error
