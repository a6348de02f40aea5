"""What one new visit costs, in a history of 200 MB that the browser keeps open. Linux only.

python -m scripts.benchmarks.one_visit
"""

import shutil
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from pria.assistant.context import open_context
from pria.assistant.history.scanning import scan_browsers
from pria.assistant.refresh import refresh
from pria.clock import DAY
from pria.home import Home
from pria.store import overview
from scripts.benchmarks.browsing import Browsing
from scripts.benchmarks.intake import headline
from scripts.benchmarks.measuring import cpu_of
from tests.support.browsers import EPOCH, WHOLE_CHAIN, follow, write_chromium

MEGABYTES, ARTICLES, REPEATS = 200, 2000, 25
ROUNDS = 5


def written() -> int:
    return int(Path("/proc/self/io").read_text().split("wchar:")[1].split()[0])


def cost(work) -> tuple[float, float]:
    """Seconds of CPU, and megabytes written."""
    before = written()
    return cpu_of(work), (written() - before) / 1e6


def large_history(path: Path) -> int:
    browsing = Browsing("office", time.time() - DAY)
    visits = browsing.articles([headline(number) for number in range(ARTICLES)], True)
    chores = [visit for _, visit in browsing.chores(ARTICLES, True)]
    visits += [each._replace(at=each.at - 60 * n) for each in chores for n in range(REPEATS)]
    write_chromium(path, visits)
    # As in a real file, much of the size lies in tables that PrIA never reads.
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("CREATE TABLE annotations (content BLOB)")
        while path.stat().st_size < MEGABYTES * 1e6:
            database.execute("INSERT INTO annotations VALUES (zeroblob(5000000))")
    return len(visits)


def visit(browser: sqlite3.Connection, number: int) -> None:
    page = browser.execute(
        "INSERT INTO urls (url, title) VALUES (?, ?)",
        [f"https://herald.example/news/2026/story-{number}", headline(number)],
    ).lastrowid
    browser.execute(
        "INSERT INTO visits (url, visit_time, transition, visit_duration) VALUES (?, ?, ?, 9e7)",
        [page, EPOCH + int(time.time() * 1e6), WHOLE_CHAIN],
    )


def main(folder: Path) -> None:
    home, history, numbers = Home.under(folder), folder / "History", iter(range(ARTICLES, 10**6))
    print(f"{large_history(history):,} visits in {history.stat().st_size / 1e6:.0f} MB")
    follow(home, history)
    with open_context(home) as context:
        whole, _ = cost(lambda: scan_browsers(context))
        refresh(context)
        copy = cost(lambda: shutil.copyfile(history, folder / "copy"))[0]
        print(f"reading all of it: {whole:.1f} s CPU; copying it: {copy:.2f} s CPU")
        for journal in ("TRUNCATE", "WAL"):
            with closing(sqlite3.connect(history, isolation_level=None)) as browser:
                browser.executescript(
                    f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = {journal}"
                )
                for work in (scan_browsers, refresh):
                    costs, pages = [], overview.page_count(context.store)
                    for _ in range(ROUNDS):
                        visit(browser, next(numbers))
                        costs.append(cost(lambda work=work: work(context)))
                    assert overview.page_count(context.store) == pages + ROUNDS
                    cpu, megabytes = zip(*costs, strict=True)
                    print(
                        f"journal {journal}, {work.__name__} after one visit: "
                        f"{statistics.median(cpu):.2f} s CPU "
                        f"({statistics.median(cpu) / whole:.1%} of reading all), "
                        f"at most {max(megabytes):.2f} MB written"
                    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
