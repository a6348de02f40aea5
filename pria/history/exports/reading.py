"""Everything worth reading in one file, folder or archive."""

import csv
import io
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from pria.errors import HistoryError, InputError, LimitError
from pria.history.database import SQLITE_MAGIC, open_history
from pria.history.discovery import explain
from pria.history.exports.formats import WHAT_TO_EXPORT, Format, Unusable, recognise
from pria.history.exports.members import (
    DAMAGE,
    MAX_READ_BYTES,
    MAX_RECORDS,
    Member,
    Rewound,
    files_in,
    members_of,
)
from pria.history.overlay import COMPANIONS
from pria.history.scratch import scratch_folder
from pria.model.history import Visit
from pria.model.recall import MAX_TEXT

HEAD_BYTES = 1 << 16

_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


@dataclass
class Export:
    visits: list[Visit] = field(default_factory=list)
    formats: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Why there was nothing to import, or which part of an archive could not be read."""


def read_export(path: Path, scratch_dir: Path) -> Export:
    if not path.exists():
        raise InputError(f"There is no {path}. Check the name, and try again.")
    with scratch_folder(scratch_dir) as folder:
        return _Reader(path, folder).read()


class _Reader:
    def __init__(self, path: Path, folder: Path) -> None:
        self._path, self._folder = path, folder
        self._export = Export()
        self._unusable: list[str] = []
        self._failures: list[InputError] = []
        self._databases: dict[str, Path] = {}
        self._copies: dict[str, Path] = {}
        self._bytes_read = 0
        self._texts: dict[str, str] = {}

    def read(self) -> Export:
        export = self._export
        for file, name in files_in(self._path):
            with self._noting_failure(name):
                for member in members_of(file, name):
                    with self._noting_failure(member.name), member.open() as stream:
                        self._read_member(member, stream)
        # Last, because in an archive a database's write-ahead log may follow it.
        for name, database in self._databases.items():
            with self._noting_failure(name):
                self._read_database(database)
        if export.formats:
            export.notes += map(str, self._failures)
        elif self._failures:
            raise self._failures[0]
        elif self._unusable:
            export.notes.append(f"Nothing to import: {self._unusable[0]}")
        else:
            raise InputError(
                f"{self._path.name} holds no history, bookmarks or posts. {WHAT_TO_EXPORT}"
            )
        return export

    @contextmanager
    def _noting_failure(self, name: str) -> Iterator[None]:
        """One bad file does not cost the user the rest of an archive."""
        try:
            yield
        except LimitError:
            raise
        except InputError as error:
            self._failures.append(error)
        except HistoryError as error:
            self._failures.append(InputError(f"Cannot import {name}. {error}"))
        except OSError as error:
            self._failures.append(InputError(f"Cannot import {name}. {explain(error)}"))
        except (*DAMAGE, ValueError, RecursionError, csv.Error) as error:
            cause = str(error).partition("\n")[0][:100]
            self._failures.append(
                InputError(f"{name} is damaged or cut short ({cause}). Export it again.")
            )

    def _read_member(self, member: Member, stream: IO[bytes]) -> None:
        head = stream.read(HEAD_BYTES)
        whole = io.BufferedReader(Rewound(head, stream))
        if head.startswith(SQLITE_MAGIC):
            self._databases[member.name] = member.path or self._unpack(member, whole)
        elif member.name.endswith(COMPANIONS):
            if not member.path:
                self._unpack(member, whole)
        else:
            match recognise(head, partial(self._note, member)):
                case Format(name, read):
                    self._charge(member)
                    self._add(name, read(whole))
                case Unusable(advice):
                    self._unusable.append(f"{member.name} is {advice}")

    def _note(self, member: Member, remark: str) -> None:
        self._export.notes.append(f"{member.name} {remark}")

    def _read_database(self, database: Path) -> None:
        with open_history(database) as history:
            self._add(f"{history.dialect.family} history", history.visits())

    def _unpack(self, member: Member, stream: IO[bytes]) -> Path:
        """Under a name of our own, so that an archive cannot choose where it is written."""
        self._charge(member)
        suffix = next((suffix for suffix in COMPANIONS if member.name.endswith(suffix)), "")
        unused = self._folder / str(len(self._copies))
        copy = Path(f"{self._copies.setdefault(member.name.removesuffix(suffix), unused)}{suffix}")
        with copy.open("wb") as file:
            shutil.copyfileobj(stream, file)
        return copy

    def _charge(self, member: Member) -> None:
        self._bytes_read += member.size
        if self._bytes_read > MAX_READ_BYTES:
            raise self._too_much(f"{MAX_READ_BYTES // 10**9} GB of history and posts")

    def _add(self, format_name: str, visits: Iterable[Visit]) -> None:
        """All of a file or none of it. Repeated addresses and titles share their memory."""
        found, shared = list[Visit](), self._texts.setdefault
        for visit in visits:
            url, title, *rest = visit
            if visit.key or _WEB_ADDRESS.match(url):
                found.append(Visit._make((shared(url, url), shared(title, title), *rest)))
                if len(found) + len(self._export.visits) > MAX_RECORDS:
                    raise self._too_much(f"{MAX_RECORDS:,} records")
        self._export.visits += found
        self._export.notes += [
            f"Only the first {MAX_TEXT:,} characters of {visit.title[:80]!r} are kept."
            for visit in found
            if len(visit.text) > MAX_TEXT
        ]
        if format_name not in self._export.formats:
            self._export.formats.append(format_name)

    def _too_much(self, limit: str) -> LimitError:
        return LimitError(f"{self._path.name} is past the limit of {limit}. Import it in parts.")
