"""Fetching and storing the archive's feeds, beside lemon24/reader on the same loopback server."""

import multiprocessing
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from reader import make_reader

from pria.assistant.context import open_context
from pria.assistant.news.feeds import add_opml
from pria.assistant.news.fetching import fetch_news
from pria.home import Home
from pria.model.feeds import Subscription
from pria.news.opml import write_opml
from scripts.benchmarks.real_days import archive
from tests.conftest import QUIET_SETTINGS
from tests.support.web import Response, WebServer, item, rss

REPEATS = 3
READERS_WORKERS = 16


def serve(pipe):
    """In a process of its own, so that it takes no time from either."""
    feeds = defaultdict(list)
    for each in reversed(archive.items()):
        feeds[each.feed].append(item(each.title, each.link, each.description, each.at))
    with WebServer() as web:
        kind = {"Content-Type": "application/rss+xml"}
        pages = (Response(rss(items), headers=kind) for items in feeds.values())
        pipe.send([web.serve(f"/{number}", page) for number, page in enumerate(pages)])
        pipe.recv()


def timed(work):
    start = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - start[0], time.process_time() - start[1]


def with_pria(folder, urls):
    home = Home.under(folder)
    home.settings_file.write_text(QUIET_SETTINGS)
    with open_context(home) as context:
        add_opml(context, write_opml(Subscription(url, "") for url in urls).encode())
        cost = timed(lambda: fetch_news(context))
        return *cost, context.store.value("SELECT count(*) FROM articles")


def with_reader(folder, urls):
    with closing(make_reader(str(folder / "reader.sqlite"))) as reader:
        for url in urls:
            reader.add_feed(url)
        cost = timed(lambda: reader.update_feeds(workers=READERS_WORKERS))
        return *cost, reader.get_entry_counts().total


def main():
    pipe, servers_end = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=[servers_end], daemon=True).start()
    urls, runs = pipe.recv(), defaultdict(list)
    for _ in range(REPEATS):
        for fetch in (with_pria, with_reader):
            with tempfile.TemporaryDirectory() as folder:
                runs[fetch].append(fetch(Path(folder), urls))
    ours, theirs = ([*map(statistics.median, zip(*each, strict=True))] for each in runs.values())
    for name, (wall, cpu, stored) in (("PrIA", ours), ("reader", theirs)):
        print(f"{name}: {stored:,} items of {len(urls)} feeds in {wall:.2f} s, {cpu:.2f} s of CPU")
    print(f"{theirs[0] / ours[0]:.1f}x as fast; {theirs[1] / ours[1]:.1f}x in CPU")


if __name__ == "__main__":
    main()
