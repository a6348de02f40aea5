"""What an hour costs as the pool grows, and what a whole day costs beside the models alone.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.scale hour [--pools 1500 15000]
    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.scale day [--hours 6]

Every figure is CPU time of the real command or the real daemon's work, with feeds on loopback.
"""

import argparse
import json
import resource
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from pria.assistant import timetable
from pria.clock import HOUR, MINUTE
from pria.daemon.daemon import Daemon
from pria.language.texts import text_of
from pria.store import cards, stories
from scripts.benchmarks.crowded_pool import Laptop
from scripts.benchmarks.measuring import cost_of, median_cost

HOURLY_ARTICLES, DAILY_ARTICLES = 100, 8000
REPEATS = 3
MINUTES_BETWEEN_VISITS = 3


def measure_hour(folder, pool):
    with Laptop(folder, 2000, pool, HOURLY_ARTICLES) as laptop:
        costs, new, ranked = [], 0, 0
        for _ in range(REPEATS):
            laptop.newsstand.moment += HOUR
            laptop.browse(laptop.planned_visits(2))
            costs.append(cost_of("-m", "pria", "refresh", environment=laptop.environment()))
            with laptop.context() as context:
                store = context.store
                query = "SELECT story_id FROM articles WHERE first_seen >= ?"
                arrived = store.column(query, [laptop.now()])
                placed = {*(place.story_id for place in cards.order(store)), *cards.rest(store)}
                new, ranked = new + len(arrived), ranked + sum(each in placed for each in arrived)
                size = store.value("SELECT count(*) FROM articles"), stories.count(store)
        cost = median_cost(costs)
        print("{:,} articles in {:,} stories:".format(*size), f"{cost}; {ranked} of {new} ranked")
        return cost


def _spent():
    """The CPU of this thread and of ended children, and the bytes that all have written."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = time.thread_time() + children.ru_utime + children.ru_stime
    return cpu, psutil.Process().io_counters().write_chars


def _live_an_hour(laptop, daemon):
    """The daemon ticks each minute, and its jobs run in the real worker process."""
    visits, spent = laptop.planned_visits(2), Counter()
    # A refresh is due an hour after the last one's fetch ended, which is at the 61st tick.
    for minute in range(1, 62):
        laptop.newsstand.moment += MINUTE
        if minute % MINUTES_BETWEEN_VISITS == 0:
            laptop.browse([visits.pop()])
        with laptop.context() as context:
            work = "refreshes" if timetable.is_due(context, "feeds") else "the rest"
        before = _spent()
        daemon.tick()
        daemon.jobs.wait()
        after = _spent()
        assert not daemon.jobs.error, daemon.jobs.error
        spent.update({work: after[0] - before[0], "written": after[1] - before[1]})
    return spent


def _floor(texts, kind="strict"):
    job = json.dumps({"pages": [], "headlines": texts, "topics": False})
    return cost_of("-m", "scripts.benchmarks.floor", kind, stdin=job).cpu


def _texts(laptop):
    with laptop.context() as context:
        query = "SELECT title, summary FROM articles UNION SELECT title, description FROM pages"
        return {text_of(*row) for row in context.store.rows(query)}


def measure_day(folder, options):
    with (
        Laptop(folder, options.pages, options.pool, DAILY_ARTICLES / 24) as laptop,
        closing(Daemon(laptop.home, laptop.now)) as daemon,
    ):
        began, known, new = laptop.now() + MINUTE, _texts(laptop), []
        spent, floors = Counter(), Counter()
        for _ in range(options.hours):
            spent += _live_an_hour(laptop, daemon)
            known |= (arrived := _texts(laptop) - known)
            new += arrived
            for kind in ("plain", "strict"):
                floors[f"{kind}, loaded each hour"] += _floor(sorted(arrived), kind)
        with laptop.context() as context:
            fetched = context.store.value("SELECT sum(bytes) FROM ledger WHERE at >= ?", [began])
    written, cpu = spent.pop("written"), spent.total()
    parts = ", ".join(f"{work} {seconds:.1f} s" for work, seconds in spent.items())
    print(f"{options.hours} hours, {len(new):,} new texts: {cpu:.1f} s of CPU ({parts})")
    floors["strict, loaded once"] = _floor(new)
    for name, floor in floors.items():
        print(f"  the models alone, {name}: {floor:.1f} s; PrIA is {cpu / floor:.2f}x")
    print(f"  fetched {fetched / 1e6:.0f} MB (unpacked), wrote {written / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["hour", "day"])
    parser.add_argument("--pools", type=int, nargs="+", default=[1500, 15_000, 51_000])
    parser.add_argument("--hours", type=int, default=24)
    parser.add_argument("--pages", type=int, default=20_000)
    parser.add_argument("--pool", type=int, default=3 * DAILY_ARTICLES, help="at the day's start")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        if options.part == "day":
            return measure_day(Path(folder), options)
        costs = [measure_hour(Path(folder) / str(pool), pool) for pool in options.pools]
    for pool, cost in zip(options.pools[1:], costs[1:], strict=True):
        print(f"{pool:,} against {options.pools[0]:,}: {cost.cpu / costs[0].cpu:.2f}x in CPU")
    return None


if __name__ == "__main__":
    main()
