"""Open the store, or make it on first use."""

from contextlib import closing
from pathlib import Path

from filelock import BaseFileLock, FileLock

from pria.errors import StoreError
from pria.files import private_dir
from pria.home import Home
from pria.store.database import Store, raw_key
from pria.store.key import ensure_key, load_key
from pria.store.migrations import migrate


def opening_lock(home: Home) -> BaseFileLock:
    """Without it, two first commands would each make a key."""
    return FileLock(private_dir(home.data_dir) / "open.lock")


def open_store(home: Home) -> Store:
    with opening_lock(home):
        if not home.store_file.exists():
            key = ensure_key(home)
            _create(home.store_file, key)
        elif not home.store_file.stat().st_size:
            raise StoreError(
                f"The store {home.store_file} has been emptied. Run `pria restore` with a backup, "
                "or delete the file to start afresh."
            )
        else:
            key = load_key(home)
        store = Store(home.store_file, raw_key(key))
        try:
            migrate(store)
        except BaseException:
            store.close()
            raise
        return store


def _create(path: Path, key: bytes) -> None:
    """Under another name until it is whole, so that an empty store always means damage."""
    partial = path.with_name("new.db")
    for leftover in (*path.parent.glob(f"{partial.name}*"), *path.parent.glob(f"{path.name}-*")):
        leftover.unlink()
    partial.touch(mode=0o600)
    with closing(Store(partial, raw_key(key))) as store:
        migrate(store)
    partial.replace(path)
