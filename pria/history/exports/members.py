"""The files inside whatever the user gave: one file, a folder, a zip or a tar archive."""

import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, Self

from pria.errors import InputError, LimitError

MAX_RECORDS = 1_000_000
MAX_RECORD_LENGTH = 5_000_000
MAX_READ_BYTES = 1_000_000_000
MAX_MEMBERS = 200_000
MAX_HEADER_BYTES = 1_000_000
MAX_EXPANSION = 200
# Small archives may be as repetitive as they like.
FREE_EXPANSION_BYTES = 100_000_000

DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, NotImplementedError)

# These are not even opened. Exports translate their file names, hence the languages.
_SECRET = re.compile(
    r"passw|kennw|mots?.de.passe|contrase|senhas|wachtwoord|lösenord|hasła|парол|パスワード|密码|암호"
    r"|payment|zahlung|paiement|autofill|logins|login.data|cookies|credentials|key[34]\.db"
    r"|contacts|kontakte|messages|direct.message|(^|/)(inbox|mail|chats?|google.chat|__macosx)/",
    re.IGNORECASE,
)
_MEDIA = re.compile(
    r"\.(jpe?g|png|gif|webp|heic|avif|svg|ico|mp[34]|m4[av]|mov|webm|ogg|wav|aac|pdf|mbox|eml"
    r"|css|woff2?|ttf)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Member:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    path: Path | None = None
    """Set if it is a file on disk."""


def files_in(path: Path) -> Iterator[tuple[Path, str]]:
    """The path itself or, for a folder, the files below it that could hold reading; with names."""
    if not path.is_dir():
        yield path, path.name
        return
    for file in sorted(path.rglob("*")):
        name = file.relative_to(path).as_posix()
        if file.is_file() and _may_open(name):
            yield file, name


def members_of(path: Path, name: str) -> Iterator[Member]:
    """Those that could hold reading. Each can be opened until the next is asked for."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(512)
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _in_zip(path, size)
    elif head.startswith(b"\x1f\x8b") or head[257:262] == b"ustar":
        yield from _in_tar(path, size)
    else:
        yield Member(name, size, lambda: path.open("rb"), path)


def _in_zip(path: Path, size: int) -> Iterator[Member]:
    with zipfile.ZipFile(path) as archive:
        entries = archive.infolist()
        # zipfile never gives more of a member than the size declared for it.
        _check_limits(path, size, len(entries), sum(entry.file_size for entry in entries))
        for entry in entries:
            if entry.file_size and _may_open(entry.filename):
                # Only deflate is unpacked a bounded piece at a time.
                if entry.flag_bits & 1 or entry.compress_type > zipfile.ZIP_DEFLATED:
                    raise InputError(
                        f"{path.name} has a password or an unusual compression. Unzip it, and "
                        "import the folder."
                    )
                yield Member(entry.filename, entry.file_size, partial(archive.open, entry))


def _in_tar(path: Path, size: int) -> Iterator[Member]:
    expanded = 0
    with tarfile.open(path, "r|*", bufsize=1 << 16, tarinfo=_BoundedHeader) as archive:
        for count, entry in enumerate(archive, 1):
            expanded += entry.size
            _check_limits(path, size, count, expanded)
            if entry.isfile() and _may_open(entry.name):
                yield Member(entry.name, entry.size, partial(_extracted, archive, entry))


class _BoundedHeader(tarfile.TarInfo):
    """tarfile reads a long name or an extended header into memory, whatever its size."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        header = super().frombuf(buf, encoding, errors)
        if header.size < 0 or (header.size > MAX_HEADER_BYTES and not header.isfile()):
            raise tarfile.ReadError("a header is too long")
        return header


def _extracted(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> IO[bytes]:
    return archive.extractfile(entry) or io.BytesIO()


def _may_open(name: str) -> bool:
    return not (_SECRET.search(name) or _MEDIA.search(name) or PurePosixPath(name).name[:2] == "._")


def _check_limits(path: Path, size: int, members: int, expanded: int) -> None:
    advice = "If you trust it, unpack it and import the files that you want."
    if members > MAX_MEMBERS:
        raise LimitError(f"{path.name} has more than the limit of {MAX_MEMBERS:,} files. {advice}")
    if expanded > max(MAX_EXPANSION * size, FREE_EXPANSION_BYTES):
        raise LimitError(
            f"{path.name} expands past the limit of {MAX_EXPANSION} times its size. {advice}"
        )


class Rewound(io.RawIOBase):
    """A stream with the bytes already read from it put back. A tar stream cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
