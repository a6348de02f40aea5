"""Files that only their owner can read, written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pria.errors import InputError


def private_dir(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def check_new(path: Path) -> None:
    """For a file that the user names: never overwrite one, and never make its folder."""
    if path.exists():
        raise InputError(f"{path} already exists. Choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A file to write instead, which takes the place of `path` only if all goes well."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_private(path: Path, content: bytes) -> None:
    private_dir(path.parent)
    with (
        written_whole(path) as partial,
        open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file,
    ):
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
