"""A file dropped on the app, on its way to the importer."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import Request

from pria.errors import LimitError
from pria.history.scratch import scratch_folder
from pria.home import Home

MAX_UPLOAD_BYTES = 8 * 2**30


@asynccontextmanager
async def received(request: Request, home: Home, name: str) -> AsyncIterator[Path]:
    """The request's body as a private file, which is deleted on leaving or after a crash."""
    _check_size(int(request.headers.get("content-length", 0)))
    with scratch_folder(home.scratch_dir) as folder:
        path = folder / (re.sub(r"[^\w .-]", "_", name)[-60:].strip(". ") or "upload")
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
                _check_size(file.tell())
        yield path


def _check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise LimitError(
            f"The app takes files of up to {MAX_UPLOAD_BYTES >> 30} GB. Use `pria import` for this."
        )
