"""The cost of scanning 200,000 visits, and the memory that a 2 GB archive takes to import.

python -m scripts.benchmarks.intake
"""

import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from functools import partial
from pathlib import Path

from pria.assistant.context import open_context
from pria.assistant.history.scanning import scan_browsers
from pria.clock import DAY
from pria.home import Home
from scripts.benchmarks.browsing import Browsing
from scripts.benchmarks.measuring import cpu_of
from tests.support.browsers import WRITERS, follow

VISITS = 200_000
POSTS = 200_000
MEDIA_FILES, MEDIA_BYTES = 2000, 1_000_000
WORDS = [
    "storm",
    "court",
    "comet",
    "bees",
    "harbour",
    "budget",
    "vote",
    "match",
    "island",
    "school",
    "rail",
    "museum",
    "wins",
]

# The child's own high-water mark: getrusage would count the memory it inherited.
IMPORT = """
import pathlib, sys, time
from pria.assistant.context import open_context
from pria.assistant.history.importing import import_paths
from pria.errors import LimitError
from pria.home import Home
with open_context(Home.of_user()) as context:
    try:
        outcome = f"{import_paths(context, [sys.argv[1]])['found']:,} found"
    except LimitError:
        outcome = "refused"
peak = pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
print(f"{outcome}, {time.process_time():.1f} s, peak {int(peak) // 1024} MB")
"""


def headline(number: int) -> str:
    return f"Why the {' '.join(random.Random(number).sample(WORDS, 6))} {number}"


def scans(folder: Path) -> None:
    now = time.time()
    browsing = Browsing("office", now)
    visits = browsing.articles([headline(number) for number in range(VISITS // 10)], True)
    chores = [visit for _, visit in browsing.chores(VISITS // 40, True)]
    # As in real histories, chore pages are opened again and again.
    visits += [visit._replace(at=visit.at - 60 * again) for visit in chores for again in range(9)]
    for family, write in WRITERS.items():
        home, database = Home.under(folder / family), folder / family / "db"
        write(database, [visit for visit in visits if visit.at < now - DAY])
        follow(home, database)
        with open_context(home) as context:
            costs = {}
            for step, budget in {
                "first": 2000,
                "rest": None,
                "unchanged": None,
                "day": None,
            }.items():
                if step == "day":
                    write(database, visits)
                costs[step] = cpu_of(partial(scan_browsers, context, budget))
        whole = costs["first"] + costs["rest"]
        print(
            family, *(f"{step} {cost:.2f} s ({cost / whole:.1%})" for step, cost in costs.items())
        )


def archives(folder: Path) -> None:
    tweets = [{"tweet": {"id_str": str(n), "full_text": headline(n)}} for n in range(POSTS)]
    (folder / "tweets.js").write_text(f"window.YTD.tweets.part0 = {json.dumps(tweets)}")
    (folder / "media").write_bytes(os.urandom(MEDIA_BYTES))
    members = [("media", f"data/media/{n}.mp4") for n in range(MEDIA_FILES)]
    members.append(("tweets.js", "data/tweets.js"))
    with zipfile.ZipFile(folder / "x.zip", "w") as zipped:
        for file, name in members:
            zipped.write(folder / file, name)
    import_and_delete(folder / "x.zip")
    with tarfile.open(folder / "x.tar.gz", "w:gz", compresslevel=0) as tarred:
        for file, name in members:
            tarred.add(folder / file, name)
    import_and_delete(folder / "x.tar.gz")
    with (
        zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as zipped,
        zipped.open("History.json", "w") as member,
    ):
        member.writelines(bytes(MEDIA_BYTES) for _ in range(MEDIA_FILES // 2))
    import_and_delete(folder / "bomb.zip")


def import_and_delete(archive: Path) -> None:
    print(f"{archive.name}, {archive.stat().st_size / 1e6:,.0f} MB:", end=" ", flush=True)
    environment = os.environ | {"PRIA_HOME": f"{archive}.home"}
    subprocess.run([sys.executable, "-c", IMPORT, archive], env=environment, check=True)
    archive.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        scans(Path(scratch))
        archives(Path(scratch))
