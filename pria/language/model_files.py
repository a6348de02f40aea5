"""The language models on disk: downloaded once, and checked against pinned hashes at each load."""

import hashlib
import importlib.util
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from pria.errors import ModelError, NetworkError
from pria.home import models_dir
from pria.progress import Progress, silent

Download = Callable[[str, Path, int], object]
"""Saves an address to a file, and refuses a reply of more than the given number of bytes."""

_STEP = "Downloading the language models"


@dataclass(frozen=True)
class Model:
    name: str
    source: str
    size: int
    sha256: str

    def path(self) -> Path:
        """Where the model is, once it has been found whole."""
        if not self.is_intact():
            raise ModelError(
                f"The language model {self._place} is missing or damaged. "
                "Run `pria models` to download it."
            )
        return self._place

    def is_intact(self) -> bool:
        return self._place.is_file() and _digest([self._place]) == self.sha256

    def install(self, download: Download, workshop: Path) -> None:
        arrival = workshop / self.source.rpartition("/")[2]
        try:
            download(self._url(), arrival, self.size)
        except NetworkError as error:
            raise ModelError(
                f"Cannot download the language model {self.name}: {error} "
                "Check the connection, then run `pria models`."
            ) from error
        if _digest([arrival]) != self.sha256:
            raise ModelError(
                f"The language model {self.name} arrived cut short or altered, and was thrown "
                "away. Run `pria models` to try again."
            )
        self._put_in_place(arrival)

    @property
    def _place(self) -> Path:
        return models_dir() / self.name

    def _url(self) -> str:
        return self.source

    def _put_in_place(self, arrival: Path) -> None:
        arrival.replace(self._place)


@dataclass(frozen=True)
class SpacyModel(Model):
    """A spaCy pipeline, taken out of its conda-forge package unless it is already installed."""

    package: str
    unpacked_sha256: str

    def path(self) -> Path:
        return self._installed_copy() or super().path()

    def is_intact(self) -> bool:
        if self._installed_copy():
            return True
        # A file manager may leave hidden files of its own.
        files = [path for path in self._place.rglob("[!.]*") if path.is_file()]
        return _digest(sorted(files, key=Path.as_posix)) == self.unpacked_sha256

    def _installed_copy(self) -> Path | None:
        spec = importlib.util.find_spec(self.package)
        folder = Path(spec.origin).parent / self.name if spec and spec.origin else None
        return folder if folder and folder.is_dir() else None

    def _url(self) -> str:
        from rattler import Channel

        return f"{Channel('conda-forge').base_url}{self.source}"

    def _put_in_place(self, arrival: Path) -> None:
        from rattler.package_streaming import extract

        unpacked = arrival.with_suffix(".unpacked")
        extract(arrival, unpacked)
        shutil.rmtree(self._place, ignore_errors=True)
        (unpacked / "site-packages" / self.package / self.name).replace(self._place)


def models_ready(models: Iterable[Model]) -> bool:
    return all(model.is_intact() for model in models)


def ensure_models(
    models: Sequence[Model], download: Download, progress: Progress = silent
) -> list[str]:
    """Download whatever is missing or damaged, and return the names of those models."""
    if models_ready(models):
        return []
    models_dir().mkdir(parents=True, exist_ok=True)
    workshop = models_dir() / "partial"
    # A second process waits here, then finds the work done.
    with FileLock(models_dir() / "download.lock"):
        wanted = [model for model in models if not model.is_intact()]
        shutil.rmtree(workshop, ignore_errors=True)
        workshop.mkdir()
        try:
            for done, model in enumerate(wanted):
                progress(_STEP, done, len(wanted))
                model.install(download, workshop)
                progress(_STEP, done + 1, len(wanted))
        finally:
            shutil.rmtree(workshop, ignore_errors=True)
    return [model.name for model in wanted]


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()
