"""What a day's news costs beside the models' own time, and what full texts give and cost."""

import io
import multiprocessing
import tempfile
import time
from pathlib import Path

import feedparser

from pria.assistant.analysing import analyse_waiting
from pria.assistant.context import open_context
from pria.assistant.feeds import add_opml
from pria.assistant.fetching import fetch_news
from pria.assistant.stories import current_stories, group_new_articles
from pria.home import Home
from pria.news.opml import write_opml
from pria.news.parsing import parse_feed
from pria.news.plan import Subscription
from tests.conftest import QUIET_SETTINGS, SHARED_DATA
from tests.support.web import WebServer, item, rss

FEEDS, PER_FEED, DAYS = 50, 30, 3


def cpu_of(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def feeds_of(day):
    lines = (SHARED_DATA / "mind" / "news.tsv").read_text().splitlines()
    titles = [line.split("\t")[3] for line in lines]
    for feed in range(FEEDS):
        first = (day * FEEDS + feed) * PER_FEED
        items = (
            item(titles[n], f"https://{feed}.example/{n}", f"<p>{titles[-n]}</p>", time.time())
            for n in range(first, first + PER_FEED)
        )
        yield rss(items, f"Feed {feed}")


def serve(pipe):
    """In a process of its own, so that its time is not counted."""
    with WebServer() as web:
        while True:
            bodies = feeds_of(pipe.recv())
            pipe.send([web.serve(f"/{number}", body) for number, body in enumerate(bodies)])


def parsing():
    bodies = [path.read_bytes() for path in SHARED_DATA.glob("samples/feeds/*.[arx]*")]
    lean = {"sanitize_html": False, "resolve_relative_uris": False}
    ours = cpu_of(lambda: [parse_feed(body, "") for body in bodies])
    theirs = cpu_of(lambda: [feedparser.parse(io.BytesIO(body), **lean) for body in bodies])
    print(f"Parsing the sample feeds: {ours:.3f} s, {theirs / ours:.1f}x as fast as feedparser")


def a_day(context, pipe):
    for day in range(DAYS):
        pipe.send(day)
        add_opml(context, write_opml(Subscription(url, "") for url in pipe.recv()).encode())
        costs = {"Fetch, parse and store": cpu_of(lambda: fetch_news(context))}
        models = cpu_of(lambda: analyse_waiting(context))
        costs["Group"] = cpu_of(lambda: group_new_articles(context))
    costs["List the stories"] = cpu_of(lambda: current_stories(context))
    costs["Fetch with nothing new"] = cpu_of(lambda: fetch_news(context))
    new = FEEDS * PER_FEED
    print(f"{new} new articles in a pool of {DAYS * new}; the models take {models:.2f} s of CPU")
    for step, seconds in costs.items():
        print(f"  {step:24} {seconds:.3f} s, {seconds / models:.1%} of the models")


def main():
    pipe, servers_end = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=[servers_end], daemon=True).start()
    parsing()
    with tempfile.TemporaryDirectory() as root:
        home = Home.under(Path(root))
        home.settings_file.write_text(QUIET_SETTINGS)
        with open_context(home) as context:
            a_day(context, pipe)


if __name__ == "__main__":
    main()
