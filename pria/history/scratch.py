"""Private, short-lived folders, for uploads and for what is unpacked from an archive."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pria.files import private_dir
from pria.history.overlay import COMPANIONS as COMPANIONS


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
