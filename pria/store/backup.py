"""Copies of the whole store under another key."""

import shutil
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from pria.errors import InputError, StoreError
from pria.store.database import Store, raw_key

_COMPANIONS = ("-wal", "-shm")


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


def swap_in(arriving: Path, store_file: Path) -> Path | None:
    """Returns where the store that was there now lies. At no moment is there no store."""
    former = None
    if store_file.exists():
        names = (store_file.with_name(f"replaced-{number}.db") for number in count(1))
        former = next(name for name in names if not name.exists())
        former.touch(mode=0o600)
        shutil.copyfile(store_file, former)
        for suffix in _COMPANIONS:
            with suppress(FileNotFoundError):
                Path(f"{store_file}{suffix}").replace(f"{former}{suffix}")
    arriving.replace(store_file)
    return former


def discard(path: Path) -> None:
    for suffix in ("", *_COMPANIONS):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def set_aside_stores(store_file: Path) -> list[Path]:
    return list(store_file.parent.glob("replaced-*.db*"))


def _holds_settings(backup: Store) -> bool:
    return bool(backup.value("SELECT 1 FROM sqlite_schema WHERE name = 'settings_file'"))


def _marked(passphrase: str) -> str:
    # The prefix keeps a passphrase from being read as a raw key, or as no key at all.
    return f"pria backup:{passphrase}"


def _export(store: Store, path: Path, secret: str) -> None:
    discard(path)
    path.touch(mode=0o600)
    store.run("ATTACH DATABASE ? AS copy KEY ?", [str(path), secret])
    try:
        with store.snapshot():
            store.rows("SELECT sqlcipher_export('copy')")
            store.run(f"PRAGMA copy.user_version = {store.value('PRAGMA user_version')}")
    finally:
        store.run("DETACH DATABASE copy")
