"""Private, short-lived copies of databases that a running browser keeps locked."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pria.errors import HistoryError
from pria.files import private_dir
from pria.history.overlay import COMPANIONS as COMPANIONS
from pria.history.overlay import stamp_of

COPY_ATTEMPTS = 5


@contextmanager
def scratch_folder(scratch_dir: Path) -> Iterator[Path]:
    """A folder that is deleted on leaving, or by the next `sweep` if this process dies."""
    folder = private_dir(scratch_dir) / secrets.token_hex(8)
    with _claimed(folder, timeout=-1):
        yield private_dir(folder)


def sweep(scratch_dir: Path) -> None:
    """Delete what a crash left. The system frees a dead process's lock, and never a live one's."""
    for folder in {entry.with_suffix("") for entry in scratch_dir.glob("*")}:
        with suppress(Timeout), _claimed(folder, timeout=0):
            pass


@contextmanager
def snapshot(database: Path, scratch_dir: Path) -> Iterator[Path]:
    """A consistent copy. SQLite may write to it, which it must never do to the user's file."""
    for _ in range(COPY_ATTEMPTS):
        with scratch_folder(scratch_dir) as folder:
            before = stamp_of(database)
            copy = shutil.copyfile(database, folder / "history")
            for suffix in COMPANIONS:
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{database}{suffix}", f"{copy}{suffix}")
            if stamp_of(database) == before:
                yield copy
                return
    raise HistoryError("The browser kept writing while it was being read. Try again shortly.")


@contextmanager
def _claimed(folder: Path, timeout: float) -> Iterator[None]:
    lock_file = folder.with_suffix(".lock")
    lock = FileLock(lock_file, timeout=timeout)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            lock_file.unlink()
