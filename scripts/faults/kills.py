"""kill -9 at random moments of import, refresh, rebuild, forget and migration.

    PRIA_EXTRAS=dev scripts/run python -m scripts.faults.kills [--kills 200]

After each kill the store must open whole, no plaintext may outlive the next start, and running
the command again must give what an undisturbed run gives.
"""

import argparse
import os
import random
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import open_context
from pria.assistant.edition.digest import digest
from pria.assistant.profile.learning import load_profile
from pria.assistant.refresh import refresh
from pria.cli.main import app
from pria.clock import DAY
from pria.files import private_dir
from pria.home import Home
from pria.store import overview
from pria.store.state import State
from tests.support.browsers import write_firefox
from tests.support.released import RELEASED
from tests.support.traces import decrypted_store, files_holding
from tests.support.web import WebServer
from tests.support.world import READING, World, read, reading

PLANTED = "Wimbledon"


def start(arguments):
    """Fork, so that a kill lands in PrIA's own work and not in Python's start-up."""
    if pid := os.fork():
        return pid
    status = 1
    try:
        with Path(os.devnull).open("w") as sink, redirect_stdout(sink), redirect_stderr(sink):
            app(arguments, standalone_mode=False)
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(status)


def run(arguments):
    began = time.perf_counter()
    assert os.waitpid(start(arguments), 0)[1] == 0, f"{arguments} failed"
    return time.perf_counter() - began


def outcome(home):
    with open_context(home) as context:
        pages = overview.everything_read(context.store)
        profile = load_profile(context, steered=True)
        return {
            "pages": sorted((p["url"], p["title"], str(p["visits"])) for p in pages),
            "graph": sorted((page.title, page.standing) for page in profile.pages),
            "topics": profile.topics and profile.topics.leading_words,
            "digest": sorted((c["title"], c["why"]) for c in digest(context, 100)["cards"]),
            "traces": PLANTED.lower().encode() in decrypted_store(home),
        }


def prepare(phase, world, folder):
    """Bring the home to the moment before the phase, and return the phase's command."""
    if phase == "migration":
        shutil.copy(RELEASED / "0.1.0" / "pria.db", private_dir(world.home.data_dir))
        shutil.copy(RELEASED / "0.1.0" / "store.key", private_dir(world.home.key_file.parent))
        return ["today"]
    world.browse(reading("tennis", "space"))
    world.headlines[:] = [title for title in world.headlines if PLANTED not in title]
    with open_context(world.home) as context:
        world.subscribe(context)
        if phase == "refresh":
            return ["refresh"]
        refresh(context)
        if phase == "rebuild":
            State("last_rebuild", None).put(context.store, time.time() - 2 * DAY)
            return ["refresh"]
    if phase == "forget":
        return ["forget", "tennis-weekly.com"]
    visits = [
        read(f"{title}, part {n}", "old-archive.com", hours_ago=24 * n)
        for n in range(10)
        for title in READING["baking"] + READING["tennis"][:1]
    ]
    return ["import", str(write_firefox(folder / "places.sqlite", visits))]


def disturb(phase, kills, chance):
    """Returns how many kills landed before the command had finished."""
    with TemporaryDirectory() as name, WebServer() as web:
        folder = Path(name)
        home, pristine = Home.under(folder / "home"), folder / "pristine"
        home.root.mkdir()
        os.environ["PRIA_HOME"] = str(home.root)
        command = prepare(phase, World(home, web, folder), folder)
        shutil.copytree(home.root, pristine)

        def reset():
            shutil.rmtree(home.root)
            shutil.copytree(pristine, home.root)

        duration, expected, landed = run(command), outcome(home), 0
        while landed < kills:
            reset()
            pid = start(command)
            time.sleep(chance.uniform(0, duration))
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
            if not os.WIFSIGNALED(os.waitpid(pid, 0)[1]):
                continue
            landed += 1
            with open_context(home) as context:
                context.store.verify()
                assert context.store.rows("PRAGMA foreign_key_check") == []
            assert files_holding(PLANTED, home.root) == [], f"plaintext after a kill in {phase}"
            run(command)
            result = outcome(home)
            differing = [part for part in expected if result[part] != expected[part]]
            assert not differing, f"after a kill in {phase}, these differ: {differing}"
        return landed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    phases = ["forget", "import", "refresh", "rebuild", "migration"]
    chance, landed = random.Random(options.seed), Counter()
    for phase in phases:
        landed[phase] = disturb(phase, options.kills // len(phases), chance)
        print(f"{phase}: {landed[phase]} kills, nothing lost", file=sys.stderr)
    print(f"{landed.total()} kills, nothing lost")


if __name__ == "__main__":
    main()
