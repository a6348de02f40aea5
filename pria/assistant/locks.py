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
    lock = _work_lock(context.home)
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
    return _is_held(daemon_lock(home))


def work_is_in_hand(home: Home) -> bool:
    return _is_held(_work_lock(home), blocking=False)


def _work_lock(home: Home) -> BaseFileLock:
    # One object for each home makes the lock re-entrant.
    return FileLock(home.data_dir / "work.lock", is_singleton=True)


def _is_held(lock: BaseFileLock, blocking: bool = True) -> bool:
    try:
        with lock.acquire(blocking=blocking):
            return False
    except Timeout:
        return True
