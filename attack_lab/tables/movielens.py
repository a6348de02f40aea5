"""MovieLens 100K, which may not be redistributed, and so is fetched from its makers."""

import hashlib
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.errors import NetworkError
from pria.files import write_private
from pria.home import models_dir

URL = "https://files.grouplens.org/datasets/movielens/ml-100k.zip"
RATINGS_SHA256 = "06416e597f82b7342361e41163890c81036900f418ad91315590814211dca490"
TERMS = """\
The paper used MovieLens 100K (5 MB), from GroupLens at the University of Minnesota.
You may use it for research if you:
  - claim no endorsement by the university or by GroupLens;
  - credit it in any publication (Harper and Konstan, ACM TiiS 5(4), 2015);
  - do not pass it on without their permission;
  - do not use it commercially without their permission.
The full terms: https://files.grouplens.org/datasets/movielens/ml-100k-README.txt"""

_MAX_BYTES = 6_000_000


def cached_path() -> Path:
    return models_dir().with_name("ml-100k") / "u.data"


def download(context: Context) -> None:
    with TemporaryDirectory() as folder, open_gateway(context) as gateway:
        archive = Path(folder) / "ml-100k.zip"
        gateway.download(
            URL, archive, purpose="MovieLens", max_bytes=_MAX_BYTES, progress=context.progress
        )
        ratings = _ratings_in(archive)
    if hashlib.sha256(ratings).hexdigest() != RATINGS_SHA256:
        raise NetworkError(f"{URL} did not give MovieLens 100K. Try again, or use --data PATH.")
    write_private(cached_path(), ratings)


def _ratings_in(archive: Path) -> bytes:
    try:
        with zipfile.ZipFile(archive) as files, files.open("ml-100k/u.data") as file:
            return file.read(_MAX_BYTES)
    except (zipfile.BadZipFile, zlib.error, KeyError):
        return b""
