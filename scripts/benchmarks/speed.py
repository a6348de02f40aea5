"""PrIA's speed as ratios from one run, at 2,000 and 20,000 kept pages.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.speed

Every figure is of the real command or the real daemon, with feeds on loopback.
"""

import argparse
import json
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import open_context
from pria.assistant.news.feeds import add_feeds
from pria.clock import DAY
from pria.home import Home
from pria.store import overview
from pria.store.state import State
from scripts.benchmarks import graph_work, interfaces
from scripts.benchmarks.measuring import cost_of, median_cost
from scripts.benchmarks.workload import HISTORY_DAYS, Newsroom, Workload
from tests.support.browsers import follow, write_chromium
from tests.support.web import WebServer

DAILY_HEADLINES = 1500
REPEATS = 3
FLOORS = ("plain", "strict")


class Laptop:
    """One home with a browser and fifty feeds."""

    def __init__(self, folder, web, pages):
        self.home, self.pages = Home.under(folder), pages
        self.workload, self.newsroom = Workload(), Newsroom(web)
        self.history = folder / "History"
        self.visits = self.workload.history(pages)
        write_chromium(self.history, self.visits)
        follow(self.home, self.history)
        self.newsroom.publish(self.workload.take(len(self.newsroom.urls)), time.time())
        with open_context(self.home) as context:
            add_feeds(context, self.newsroom.urls)
        self.publish(DAILY_HEADLINES)

    def pria(self, *arguments, **options):
        return cost_of("-m", "pria", *arguments, home=self.home, **options)

    def publish(self, count):
        headlines = self.workload.take(count)
        self.newsroom.publish(headlines, time.time())
        return headlines

    def live_a_day(self, with_rebuild):
        """A day's browsing and news, then one refresh. Returns its cost and each floor's."""
        titles = self.workload.take(self.pages // HISTORY_DAYS)
        self.visits += self.workload.next_day(titles)
        write_chromium(self.history, self.visits)
        job = {"pages": titles, "headlines": self.publish(DAILY_HEADLINES), "topics": with_rebuild}
        with open_context(self.home) as context:
            State("last_rebuild", None).put(context.store, time.time() - with_rebuild * 2 * DAY)
        return self.pria("refresh"), *(
            cost_of("-m", "scripts.benchmarks.floor", kind, stdin=json.dumps(job))
            for kind in FLOORS
        )


@contextmanager
def laptop_with(pages):
    with TemporaryDirectory() as folder, WebServer() as web:
        yield Laptop(Path(folder), web, pages)


def measure_days(laptop, with_rebuild):
    days = [laptop.live_a_day(with_rebuild) for _ in range(REPEATS)]
    refresh, *floors = map(median_cost, zip(*days, strict=True))
    print(f"a day's refresh{' with the nightly rebuild' * with_rebuild}: {refresh}")
    for kind, floor in zip(FLOORS, floors, strict=True):
        ratios = (
            f"{refresh.seconds / floor.seconds:.2f}x, and {refresh.cpu / floor.cpu:.2f}x in CPU"
        )
        print(f"  {kind} floor {floor}: {ratios}")
    return refresh


def measure(pages, options):
    with laptop_with(pages) as laptop:
        print(f"\n== {pages:,} pages among {len(laptop.visits):,} visits")
        first = laptop.pria("refresh")
        print(f"first edition: {first}")
        laptop.publish(DAILY_HEADLINES)
        print(f"the rest of the history: {laptop.pria('refresh')}")
        with open_context(laptop.home) as context:
            print(f"kept pages: {overview.page_count(context.store):,}")
        measure_days(laptop, with_rebuild=True)
        day = measure_days(laptop, with_rebuild=False)
        quiet = median_cost(laptop.pria("refresh") for _ in range(REPEATS))
        print(f"nothing new: {quiet} = {quiet.seconds / day.seconds:.2f} of a day's refresh")
        if not options.refresh_only:
            graph_work.compare(laptop)
            interfaces.measure(laptop, options.idle_seconds)
        return first, day


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--idle-seconds", type=int, default=125)
    parser.add_argument("--refresh-only", action="store_true")
    options = parser.parse_args()
    with laptop_with(200) as laptop:
        tiny_first = laptop.pria("refresh")
    print(f"first edition from {len(laptop.visits):,} visits: {tiny_first}")
    (_, small_day), (large_first, large_day) = (measure(n, options) for n in (2000, 20_000))
    print(f"\nfirst edition, 200,000 against 2,000 visits: {large_first[0] / tiny_first[0]:.2f}x")
    print(f"a day's refresh, 20,000 against 2,000 pages: {large_day[0] / small_day[0]:.2f}x")


if __name__ == "__main__":
    main()
