"""The store's key: in the OS keyring, or in an owner-only file where there is no keyring."""

import secrets
from contextlib import suppress
from typing import TYPE_CHECKING

from pria.errors import KeyUnavailableError, StoreError
from pria.files import write_private
from pria.home import Home

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

KEY_BYTES = 32
_SERVICE = "pria"


def load_key(home: Home) -> bytes:
    """The key of an existing store. Its absence is an error, never a reason for a new key."""
    if key := _find_key(home):
        return key
    if home.root:
        raise StoreError(
            f"The store's key file {home.key_file} is missing. Put it back, "
            "or run `pria restore` with a backup."
        )
    raise KeyUnavailableError(
        f"The store's key is neither in the keyring nor at {home.key_file}. Unlock the keyring "
        "and try again. If the key is lost, run `pria restore` with a backup."
    )


def ensure_key(home: Home) -> bytes:
    """The key for a store that is about to be made."""
    if key := _find_key(home):
        return key
    key = secrets.token_bytes(KEY_BYTES)
    if keyring := _keyring(home):
        try:
            keyring.set_password(_SERVICE, str(home.store_file), key.hex())
        except Exception as error:
            raise _locked(error) from error
    else:
        write_private(home.key_file, key.hex().encode())
    return key


def set_aside_damaged_key(home: Home) -> None:
    if home.key_file.exists():
        try:
            _find_key(home)
        except StoreError:
            home.key_file.replace(home.key_file.with_suffix(".damaged"))


def key_place(home: Home) -> str:
    return "key file" if home.key_file.exists() else "keyring"


def _find_key(home: Home) -> bytes | None:
    if home.key_file.exists():
        return _parse(home.key_file.read_text("ascii", "replace"), str(home.key_file))
    if not (keyring := _keyring(home)):
        return None
    try:
        stored = keyring.get_password(_SERVICE, str(home.store_file))
    except Exception as error:  # Each backend raises its own kinds.
        raise _locked(error) from error
    return _parse(stored, "the keyring") if stored else None


def _keyring(home: Home) -> "KeyringBackend | None":
    if home.root:
        return None
    import keyring

    if not _is_real(keyring.get_keyring()):
        # The library looks once for each process, and a service can start before the keyring.
        with suppress(KeyError):  # It has not looked yet.
            keyring.backend.get_all_keyring.reset()
        keyring.core.init_backend()
    return backend if _is_real(backend := keyring.get_keyring()) else None


def _is_real(backend: "KeyringBackend") -> bool:
    """Below 1 are the stand-ins that fail, discard, or write the secret in the clear."""
    with suppress(RuntimeError):  # A backend whose service has gone.
        return bool(backend.priority >= 1)
    return False


def _parse(text: str, place: str) -> bytes:
    try:
        key = bytes.fromhex(text)
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise StoreError(f"The key in {place} is damaged. Run `pria restore` with a backup.")
    return key


def _locked(error: Exception) -> KeyUnavailableError:
    return KeyUnavailableError(f"The keyring did not answer ({error}). Unlock it and try again.")
