"""Locks between PrIA's processes. The system releases them when a process dies."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, FileLock, Timeout

from pria.assistant.context import Context
from pria.files import private_dir
from pria.home import Home


@contextmanager
def sole_worker(context: Context) -> Iterator[None]:
    """Heavy work takes turns, so that two commands never analyse the same texts."""
    # One object for each home makes the lock re-entrant.
    lock = FileLock(context.home.data_dir / "work.lock", is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        context.progress("Waiting for another PrIA command", 0, 1)
        lock.acquire()
        context.progress("Waiting for another PrIA command", 1, 1)
    try:
        yield
    finally:
        lock.release()


def relay_lock(home: Home) -> BaseFileLock:
    """Rounds to the relay take turns, so that an older edition never replaces a newer one."""
    return FileLock(home.data_dir / "relay.lock")


def daemon_lock(home: Home) -> BaseFileLock:
    # The wait outlasts another command's brief look at the lock.
    return FileLock(private_dir(home.data_dir) / "daemon.lock", timeout=0.2, thread_local=False)


def daemon_is_running(home: Home) -> bool:
    try:
        with daemon_lock(home):
            return False
    except Timeout:
        return True
