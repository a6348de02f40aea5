"""Backups under a passphrase, which outlive a keyring or a laptop."""

import unicodedata
from pathlib import Path

from pria.assistant.context import Context
from pria.errors import InputError
from pria.files import check_new, written_whole
from pria.store import backup

MIN_PASSPHRASE = 8


def back_up(context: Context, path: Path, passphrase: str) -> None:
    if len(passphrase) < MIN_PASSPHRASE:
        raise InputError(f"Choose a passphrase of at least {MIN_PASSPHRASE} characters.")
    check_new(path)
    settings_file = context.home.settings_file
    settings = settings_file.read_bytes() if settings_file.exists() else b""
    with written_whole(path) as partial:
        backup.copy_under_passphrase(
            context.store, partial, normal_passphrase(passphrase), settings
        )


def normal_passphrase(passphrase: str) -> str:
    """Systems differ in how they encode a typed accent."""
    return unicodedata.normalize("NFKC", passphrase)
