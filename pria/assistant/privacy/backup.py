"""Backups under a passphrase, which outlive a keyring or a laptop."""

import unicodedata
from contextlib import closing
from pathlib import Path

from pria.assistant.context import Context
from pria.assistant.locks import daemon_is_running
from pria.errors import InputError, ServiceError
from pria.files import check_new, write_private
from pria.home import Home
from pria.store import backup
from pria.store.key import ensure_key, set_aside_damaged_key
from pria.store.migrations import refuse_newer
from pria.store.opening import opening_lock

MIN_PASSPHRASE = 8


def back_up(context: Context, path: Path, passphrase: str) -> None:
    if len(passphrase) < MIN_PASSPHRASE:
        raise InputError(f"Choose a passphrase of at least {MIN_PASSPHRASE} characters.")
    check_new(path)
    settings_file = context.home.settings_file
    settings = settings_file.read_bytes() if settings_file.exists() else b""
    partial = path.with_name(f".{path.name}.partial")
    try:
        backup.copy_under_passphrase(context.store, partial, _normal(passphrase), settings)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def restore(home: Home, path: Path, passphrase: str) -> Path | None:
    """Returns where the store that was there before now lies, if there was one."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    if daemon_is_running(home):
        raise ServiceError("Stop PrIA first (Ctrl-C, or `pria service uninstall`), then restore.")
    with closing(backup.open_backup(path, _normal(passphrase))) as source, opening_lock(home):
        refuse_newer(source)
        # Settings come first, so that no request can go out before the proxy is back.
        if not home.settings_file.exists():
            write_private(home.settings_file, backup.settings_in(source))
        set_aside_damaged_key(home)
        arriving = home.store_file.with_suffix(".restoring")
        backup.copy_under_key(source, arriving, ensure_key(home))
        former = backup.set_aside(home.store_file)
        arriving.replace(home.store_file)
    return former


def _normal(passphrase: str) -> str:
    """Systems differ in how they encode a typed accent."""
    return unicodedata.normalize("NFKC", passphrase)
