"""Copies of the whole store under another key."""

from contextlib import closing
from itertools import count
from pathlib import Path

from pria.errors import InputError, StoreError
from pria.store.database import Store, raw_key


def copy_under_passphrase(store: Store, path: Path, passphrase: str, settings: bytes) -> None:
    """SQLCipher stretches the passphrase with 256,000 rounds of PBKDF2-HMAC-SHA512."""
    _export(store, path, _marked(passphrase))
    with closing(Store(path, _marked(passphrase))) as backup:
        backup.run("CREATE TABLE settings_file AS SELECT ? AS content", [settings])


def open_backup(path: Path, passphrase: str) -> Store:
    try:
        backup = Store(path, _marked(passphrase))
        try:
            if backup.rows("PRAGMA cipher_integrity_check") or not _holds_settings(backup):
                raise StoreError("The backup fails its integrity check.")
        except StoreError:
            backup.close()
            raise
    except StoreError as error:
        raise InputError(
            f"Cannot open {path}: the passphrase is wrong, or this is not a whole PrIA backup. "
            "Nothing was changed."
        ) from error
    return backup


def settings_in(backup: Store) -> bytes:
    return bytes(backup.value("SELECT content FROM settings_file"))


def copy_under_key(backup: Store, path: Path, key: bytes) -> None:
    _export(backup, path, raw_key(key))
    with closing(Store(path, raw_key(key))) as store:
        store.run("DROP TABLE settings_file")
        store.run("PRAGMA journal_mode = WAL")


def set_aside(store_file: Path) -> Path | None:
    """Move a store out of the way of a restored one, with its log."""
    if not store_file.exists():
        return None
    names = (store_file.with_name(f"replaced-{number}.db") for number in count(1))
    former = next(name for name in names if not name.exists())
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{store_file}{suffix}")).exists():
            part.replace(f"{former}{suffix}")
    return former


def set_aside_stores(store_file: Path) -> list[Path]:
    return list(store_file.parent.glob("replaced-*.db*"))


def _holds_settings(backup: Store) -> bool:
    return bool(backup.value("SELECT 1 FROM sqlite_schema WHERE name = 'settings_file'"))


def _marked(passphrase: str) -> str:
    # The prefix keeps a passphrase from being read as a raw key, or as no key at all.
    return f"pria backup:{passphrase}"


def _export(store: Store, path: Path, secret: str) -> None:
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    store.run("ATTACH DATABASE ? AS copy KEY ?", [str(path), secret])
    try:
        with store.snapshot():
            store.rows("SELECT sqlcipher_export('copy')")
            store.run(f"PRAGMA copy.user_version = {store.value('PRAGMA user_version')}")
    finally:
        store.run("DETACH DATABASE copy")
