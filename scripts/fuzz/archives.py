"""Fuzz `pria import`'s readers. Any failure but an InputError is a fault.

python -m scripts.fuzz.archives -max_total_time=60
"""

import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pria", "zipfile", "tarfile"]):
    from pria.errors import InputError
    from pria.history.exports.reading import read_export
    from pria.history.habits import ListedHabits
    from pria.history.sifting import Sieve
    from tests.support.exports import POCKET, SPELLINGS, tarred, zipped

from scripts.fuzz.running import fuzz


def check(data: bytes, folder: Path) -> None:
    (folder / "input").write_bytes(data)
    with suppress(InputError):
        visits = read_export(folder / "input", folder / "scratch").visits
        Sieve(ListedHabits(visits)).sift(visits)


if __name__ == "__main__":
    files = {"a.csv": POCKET.encode()}
    seeds = [*SPELLINGS.values(), zipped(files), tarred(files), tarred(files, "w")]
    with tempfile.TemporaryDirectory() as scratch:
        fuzz(lambda data: check(data, Path(scratch)), seeds)
