"""Open the store, or make it on first use."""

from filelock import BaseFileLock, FileLock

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
        if home.store_file.exists():
            key = load_key(home)
        else:
            key = ensure_key(home)
            home.store_file.touch(mode=0o600)
        store = Store(home.store_file, raw_key(key))
        try:
            migrate(store)
        except BaseException:
            store.close()
            raise
        return store
