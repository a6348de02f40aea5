"""What a day's news costs beside the models' own time, and what full texts give and cost."""

import gzip
import io
import json
import multiprocessing
import re
import statistics
import time

import feedparser

from pria.assistant.news.feeds import add_opml
from pria.assistant.news.fetching import fetch_news
from pria.assistant.news.stories import group_new_articles
from pria.assistant.profile.analysing import analyse_waiting
from pria.language.texts import MAX_LEAD
from pria.model.feeds import Subscription
from pria.news.article_text import extracted_text
from pria.news.opml import write_opml
from pria.news.parsing import parse_feed
from scripts.benchmarks.measuring import cpu_of
from scripts.benchmarks.scratch import scratch_context
from tests.conftest import SHARED_DATA
from tests.support.web import WebServer, google_item, item, rss

FEEDS, GOOGLE_FEEDS, PER_FEED, DAYS = 50, 9, 30, 3


def feeds_of(day):
    lines = (SHARED_DATA / "mind" / "news.tsv").read_text().splitlines()
    titles = [line.split("\t")[3] for line in lines]
    for feed in range(FEEDS):
        first = (day * FEEDS + feed) * PER_FEED
        make = from_google if feed < GOOGLE_FEEDS else from_publisher
        yield rss((make(titles, feed, n) for n in range(first, first + PER_FEED)), f"Feed {feed}")


def from_publisher(titles, feed, n):
    return item(titles[n], f"https://{feed}.example/{n}", f"<p>{titles[-n]}</p>", time.time())


def from_google(titles, feed, n):
    cluster = [
        (f"{titles[n]} ({k})" if k else titles[n], f"Paper {(n + k) % 400}") for k in range(5)
    ]
    return google_item(*cluster, home=f"https://paper{n % 400}.example")


def serve(pipe):
    """In a process of its own, so that its time is not counted."""
    with WebServer() as web:
        while True:
            bodies = feeds_of(pipe.recv())
            pipe.send([web.serve(f"/{number}", body) for number, body in enumerate(bodies)])


def parsing():
    bodies = [path.read_bytes() for path in SHARED_DATA.glob("samples/feeds/*.[arx]*")]
    lean = {"sanitize_html": False, "resolve_relative_uris": False}
    for body in bodies:
        parse_feed(body, "")  # Loads the libraries, as feedparser's import has.
    ours = cpu_of(lambda: [parse_feed(body, "") for body in bodies])
    theirs = cpu_of(lambda: [feedparser.parse(io.BytesIO(body), **lean) for body in bodies])
    print(f"Parsing the sample feeds: {ours:.3f} s, {theirs / ours:.1f}x as fast as feedparser")


def full_texts():
    """Only the opening is analysed, so what counts is whether it is the article's."""
    folder = SHARED_DATA / "article-pages"
    truth = json.loads((folder / "ground-truth.json").read_text())
    pages = {path.name[:-8]: gzip.decompress(path.read_bytes()) for path in folder.glob("*.gz")}
    extracted_text(b"<p>Loads the library.</p>")
    texts = {}
    seconds = cpu_of(lambda: texts.update({name: extracted_text(pages[name]) for name in pages}))
    shares = []
    for name, text in texts.items():
        found, right = runs(text[:MAX_LEAD]), runs(truth[name]["articleBody"])
        shares.append(len(found & right) / max(len(found), 1))
    print(
        f"Full text of {len(pages)} pages: {1000 * seconds / len(pages):.0f} ms each; "
        f"{statistics.mean(shares):.0%} of the analysed opening is the article's own text"
    )


def runs(text):
    words = re.findall(r"\w+", text)
    return set(zip(words, words[1:], words[2:], strict=False))


def a_day(context, pipe):
    for day in range(DAYS):
        pipe.send(day)
        add_opml(context, write_opml(Subscription(url, "") for url in pipe.recv()).encode())
        costs = {"Fetch, parse and store": cpu_of(lambda: fetch_news(context))}
        models = cpu_of(lambda: analyse_waiting(context))
        costs["Group"] = cpu_of(lambda: group_new_articles(context))
    costs["Fetch with nothing new"] = cpu_of(lambda: fetch_news(context))
    new = FEEDS * PER_FEED
    print(f"{new} new articles in a pool of {DAYS * new}; the models take {models:.2f} s of CPU")
    for step, seconds in costs.items():
        print(f"  {step:24} {seconds:.3f} s, {seconds / models:.1%} of the models")


def main():
    pipe, servers_end = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=[servers_end], daemon=True).start()
    parsing()
    full_texts()
    with scratch_context() as context:
        a_day(context, pipe)


if __name__ == "__main__":
    main()
