"""What search and ask take through the daemon with 20,000 pages, and what a page's text costs."""

import random
import statistics
import time
from itertools import chain, cycle, islice
from typing import get_args
from unittest.mock import patch

import numpy as np
import psutil

from pria.assistant import timetable
from pria.clock import DAY
from pria.language.analysis import DIMENSIONS
from pria.language.encoder import Encoder
from pria.model.history import Visit
from scripts.benchmarks.measuring import cost_of, cpu_of, seconds_of
from scripts.benchmarks.recall.filling import bbc_address, import_articles, visit
from scripts.benchmarks.workload import bbc_articles, headlines, sentences_of
from tests.support.daemon import running_daemon
from tests.support.world import address

PAGES, WITH_TEXT = 20_000, 5_000
SEARCHES = [
    "oil prices",
    "that piece I saw about the mobile phone market on the BBC last month",
    "government plans for people with a new home this year",
    "wimbledon",
    "something about a film winning an award",
]
QUESTIONS = [
    "How much did Time Warner's quarterly profits rise?",
    "Who directed The Aviator?",
    "Why did the dollar fall against the euro?",
    "How many people in the UK have broadband?",
    "What is the boiling point of tungsten?",
]


def run(context):
    # The same thirty articles come once and then ten times, under new addresses.
    sample = bbc_articles()[::70][:30]
    articles = islice(chain(bbc_articles()[:5], sample * 11, cycle(bbc_articles())), WITH_TEXT)
    texts = [(bbc_address(n), a["title"], a["text"]) for n, a in enumerate(articles)]
    import_articles(context, texts[:5])
    small, large = _cost(context, texts[5:35]), _cost(context, texts[35:335])
    print(f"Ten times the text takes {large / small:.1f} times the CPU")
    # The time of a search does not depend on what the vectors say, and making them takes minutes.
    with patch.object(Encoder, "encode", _any_vector):
        before = _stored_bytes(context)
        import_articles(context, texts[335:])
        growth = (_stored_bytes(context) - before) / len(texts[335:])
        print(f"The store grew by {growth:,.0f} bytes a page")
        chance, now = random.Random(0), time.time()
        titles = headlines()[: PAGES - WITH_TEXT]
        sites = (f"outlet{chance.randrange(2000)}.com" for _ in titles)
        visit(
            context,
            [
                Visit(address(site, title), title, now - chance.uniform(0, 85 * DAY))
                for site, title in zip(sites, titles, strict=True)
            ],
        )
    print(
        f"{context.store.value('SELECT count(*) FROM pages'):,} pages, "
        f"{_stored_bytes(context) / 1e6:.0f} MB"
    )
    for work in get_args(timetable.Work):
        timetable.note_done(context, work)
    print(f"pria search: {cost_of('-m', 'pria', 'search', SEARCHES[1], home=context.home)}")
    print(f"pria ask: {cost_of('-m', 'pria', 'ask', QUESTIONS[0], home=context.home)}")
    _through_the_daemon(context.home)


def _cost(context, texts):
    cpu = cpu_of(lambda: import_articles(context, texts))
    length = statistics.mean(len(text) for *_, text in texts)
    print(
        f"{len(texts)} texts of {length:,.0f} characters: "
        f"{1000 * cpu / len(texts):.0f} ms of CPU each"
    )
    return cpu


def _through_the_daemon(home):
    sentences = [sentences_of(article, 15, 40)[0] for article in bbc_articles()[:5]]
    with running_daemon(home) as daemon:
        process = psutil.Process(daemon.process.pid)
        daemon.client.get("/status")
        before = process.memory_info().rss

        def post(route, text):
            return seconds_of(
                lambda: daemon.client.post(route, json={"text": text}).raise_for_status()
            )

        for route, texts in {"/search": SEARCHES + sentences, "/ask": QUESTIONS}.items():
            first = post(route, texts[0])
            times = [
                1000 * statistics.median(post(route, text) for _ in range(3)) for text in texts
            ]
            print(
                f"POST {route}: first {first:.2f} s; "
                f"warm, median {statistics.median(times):.0f} ms, "
                f"slowest {max(times):.0f} ms"
            )
        workers = max(child.memory_info().rss for child in process.children())
        print(
            f"The daemon holds {before / 2**20:.0f} MB before and "
            f"{process.memory_info().rss / 2**20:.0f} MB after. "
            f"Its worker, which ends after a minute, holds {workers / 2**20:.0f} MB."
        )


def _stored_bytes(context):
    return context.store.value("PRAGMA page_count") * 4096


def _any_vector(encoder, text):
    vector = np.random.default_rng(abs(hash(text))).standard_normal(DIMENSIONS, np.float32)
    return vector / np.linalg.norm(vector)
