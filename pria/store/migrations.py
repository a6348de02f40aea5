"""The versioned schema. Folder N of `schema/` takes a store from version N - 1 to N."""

from collections.abc import Iterator
from pathlib import Path

import sqlcipher3

from pria.errors import StoreError
from pria.store.database import Store

SCHEMA_DIR = Path(__file__).parent / "schema"


def migrate(store: Store, schema_dir: Path = SCHEMA_DIR) -> None:
    steps = sorted(schema_dir.glob("[0-9]*"))
    if _version(store, newest=len(steps)) == len(steps):
        return
    store.run("PRAGMA journal_mode = WAL")
    with store.transaction():
        # Read again under the lock, since another process may have migrated meanwhile.
        for step in steps[_version(store, newest=len(steps)) :]:
            for script in sorted(step.glob("*.sql")):
                for statement in _statements(script.read_text(encoding="utf-8")):
                    store.run(statement)
        store.run(f"PRAGMA user_version = {len(steps)}")


def refuse_newer(store: Store) -> None:
    _version(store, newest=len(list(SCHEMA_DIR.glob("[0-9]*"))))


def _version(store: Store, newest: int) -> int:
    version = int(store.value("PRAGMA user_version"))
    if version > newest:
        raise StoreError(
            f"The store {store.path} was written by a newer PrIA (schema {version}; this one "
            f"knows {newest}). Upgrade PrIA. The store was not changed."
        )
    return version


def _statements(script: str) -> Iterator[str]:
    """Split a script, because `executescript` would commit the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlcipher3.complete_statement(statement):
            yield statement
            statement = ""
