"""Open a running browser's database where it lies, with no lock, no write and no copy on disk.

SQLite is given a file system of our own. Pages come from the browser's file, which is open only
for reading. Its log or journal is held in memory, and so is whatever SQLite writes to recover.
"""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import apsw

from pria.errors import HistoryError

# Recent rows may exist only in the write-ahead log, and a journal undoes a half-made change.
COMPANIONS = ("-wal", "-journal")
MAX_COMPANION_BYTES = 256_000_000

_NAME = "history"
# Two writes within one tick of the file system's clock would leave the same time on the file.
_TICK_SECONDS = 0.02


class RewrittenError(HistoryError):
    """What has been read since the last check may mix two states of the database."""

    def __init__(self) -> None:
        super().__init__("The browser kept writing while it was being read. Try again shortly.")


def stamp_of(database: Path) -> str:
    """Changes whenever the database or a companion is written."""
    stamps = [_stamp(database.stat())]
    for suffix in COMPANIONS:
        with suppress(FileNotFoundError):
            stamps.append(_stamp(Path(f"{database}{suffix}").stat()))
    return " ".join(stamps)


class Overlay:
    """One state of a database. It lasts until the browser next writes to the main file."""

    def __init__(self, connection: apsw.Connection, file: BinaryIO, stamp: str) -> None:
        self.connection = connection
        self._file, self._stamp = file, stamp

    def check(self) -> None:
        """Call it between reading and acting on what was read."""
        if _stamp(os.fstat(self._file.fileno())) != self._stamp:
            raise RewrittenError

    def commits(self) -> int:
        """The counter in the file's header, which only ever rises while the file is in use."""
        self._file.seek(24)
        return int.from_bytes(self._file.read(4))


@contextmanager
def open_overlay(database: Path) -> Iterator[Overlay]:
    database = database.resolve()
    before = stamp_of(database)
    with database.open("rb", buffering=0) as file:
        status = os.fstat(file.fileno())
        if abs(time.time() - status.st_mtime) < _TICK_SECONDS:
            time.sleep(_TICK_SECONDS)
        files = {_NAME: _Database(file, status.st_size), **_companions(database)}
        if stamp_of(database) != before:
            raise RewrittenError
        with (
            closing(_FileSystem(files)) as system,
            closing(apsw.Connection(_NAME, vfs=system.name)) as connection,
        ):
            connection.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
            # In this mode a write-ahead log needs no memory shared with the browser.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE").fetchall()
            yield Overlay(connection, file, _stamp(status))


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}"


def _companions(database: Path) -> dict[str, "_Memory"]:
    """Read at once, since on Windows an open handle would keep the browser from deleting them."""
    found = {}
    for suffix in COMPANIONS:
        with suppress(FileNotFoundError), Path(f"{database}{suffix}").open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_COMPANION_BYTES:
                raise HistoryError(
                    f"Its {suffix} file is past the limit of {MAX_COMPANION_BYTES // 10**6} MB. "
                    "Close the browser, which empties it, and try again."
                )
            found[_NAME + suffix] = _Memory(file.read())
    return found


class _File:
    """The parts of SQLite's file interface that have nothing to do here."""

    def _nothing(self, *_: object) -> bool:
        return False

    xClose = xSync = xLock = xUnlock = xCheckReservedLock = xFileControl = _nothing
    xDeviceCharacteristics = xSectorSize = _nothing


class _Memory(_File):
    def __init__(self, content: bytes = b"") -> None:
        self._content = bytearray(content)

    def xRead(self, amount: int, offset: int) -> bytes:
        return bytes(self._content[offset : offset + amount])

    def xWrite(self, data: bytes, offset: int) -> None:
        self._content += bytes(max(offset - len(self._content), 0))
        self._content[offset : offset + len(data)] = data

    def xTruncate(self, size: int) -> None:
        del self._content[size:]

    def xFileSize(self) -> int:
        return len(self._content)


class _Database(_File):
    """SQLite writes whole pages, and reads whole pages or a part of the first."""

    def __init__(self, file: BinaryIO, size: int) -> None:
        self._file, self._size = file, size
        self._written: dict[int, bytes] = {}

    def xRead(self, amount: int, offset: int) -> bytes:
        start = offset if offset >= 512 else 0
        if page := self._written.get(start):
            return page[offset - start :][:amount]
        self._file.seek(offset)
        return self._file.read(amount)

    def xWrite(self, data: bytes, offset: int) -> None:
        self._written[offset] = bytes(data)
        self._size = max(self._size, offset + len(data))

    def xTruncate(self, size: int) -> None:
        self._size = size

    def xFileSize(self) -> int:
        return self._size


class _FileSystem(apsw.VFS):
    def __init__(self, files: dict[str, _File]) -> None:
        self.name, self._files = f"overlay-{secrets.token_hex(8)}", files
        super().__init__(self.name, base="")

    def close(self) -> None:
        self.unregister()

    def xFullPathname(self, name: str) -> str:
        return name

    def xOpen(self, name: str | apsw.URIFilename | None, flags: list[int]) -> Any:
        flags[1] = flags[0]
        if isinstance(name, apsw.URIFilename):
            name = name.filename()
        return self._files.setdefault(name, _Memory()) if name else _Memory()

    def xAccess(self, pathname: str, flags: int) -> bool:
        return pathname in self._files

    def xDelete(self, filename: str, syncdir: bool) -> None:
        self._files.pop(filename, None)
