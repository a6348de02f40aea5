"""A laptop with 300 feeds, a long history and a pool of any size, from the archive's real news."""

import sqlite3
from contextlib import closing, contextmanager
from zlib import crc32

import numpy as np

from pria.assistant.context import open_context
from pria.assistant.news.stories import group_new_articles
from pria.clock import DAY, HOUR, WINDOWS_EPOCH
from pria.store.analyses import EMBEDDING_TYPE
from scripts.benchmarks.real_days import archive
from scripts.benchmarks.real_days.readers import READERS
from scripts.benchmarks.real_days.replay import Replay
from scripts.benchmarks.workload import Workload
from tests.support.browsers import WHOLE_CHAIN, write_chromium

FEEDS = 300
# The archive's first articles make the pool, and the rest come after this moment.
SEED, START = 1500, archive.end_of(4)

_POOL_AGE = 66 * HOUR


def _news(per_hour):
    """Each of the archive's English feeds is dealt into two or three."""
    sources = {feed.url: feed for feed in archive.feeds(["en"])}
    shelves = {url: range(n, FEEDS, len(sources)) for n, url in enumerate(sources)}
    names = {n: sources[url].name for url, numbers in shelves.items() for n in numbers}
    feeds = [archive.Feed(f"http://feed{n}.example.com/rss", names[n], "en") for n in range(FEEDS)]
    items = []
    for place, each in enumerate((each for each in archive.items() if each.feed in sources), 1):
        numbers = shelves[each.feed]
        step = DAY / SEED if place <= SEED else HOUR / per_hour
        feed = feeds[numbers[crc32(each.link.encode()) % len(numbers)]]
        items.append(each._replace(feed=feed.url, at=START + (place - SEED) * step))
    return feeds, items


class Laptop(Replay):
    def __init__(self, folder, pages, articles, per_hour):
        feeds, items = _news(per_hour)
        super().__init__(folder, READERS["newcomer"], range(5, 6), feeds, items=items)
        self._pages, self._articles, self._workload = pages, articles, Workload()

    def __enter__(self):
        super().__enter__()
        write_chromium(self.home.root / "History", self._workload.history(self._pages))
        for _ in range(2):  # The first refresh reads only the newest pages.
            self.refresh_at(START)
        with self.context() as context:
            with context.store.transaction():
                for copy in range(1, self._articles // SEED):
                    _copy_pool(context.store, copy, self._articles // SEED)
            group_new_articles(context)
        self.pria("refresh")
        return self

    @contextmanager
    def context(self):
        with open_context(self.home, now=self.now) as context:
            yield context

    def browse(self, visits):
        """Add visits to the browser's file in place, as the browser would."""
        with closing(sqlite3.connect(self.home.root / "History")) as history, history:
            for visit in visits:
                page = history.execute("INSERT INTO urls VALUES (NULL, ?, ?, 1, 0)", visit[:2])
                at = round((self.now() - WINDOWS_EPOCH) * 1e6)
                history.execute(
                    "INSERT INTO visits (url, visit_time, transition, visit_duration)"
                    " VALUES (?, ?, ?, ?)",
                    [page.lastrowid, at, WHOLE_CHAIN, round(visit.dwell * 1e6)],
                )

    def planned_visits(self, pages):
        """So many pages, each among nine chores."""
        return self._workload.visits(self._workload.take(pages), 0, 1)


def _copy_pool(store, copy, copies):
    """The first articles again, at other addresses and earlier, as if of another world.

    Shuffling the embeddings' dimensions keeps the copies' likeness to each other, and takes away
    any to the rest, so they make as many stories again without the models' being run.
    """
    order = np.random.default_rng(copy).permutation(384)
    offset, earlier = copy * 10**6, (_POOL_AGE - DAY) * copy / copies
    columns = "feed_id, guid, title, summary, source, home, site"
    store.run_many(
        "INSERT OR IGNORE INTO analyses (id, text_hash, embedding, entities, words, language)"
        " SELECT id + ?, randomblob(16), ?, entities, words, language FROM analyses WHERE id = ?",
        [
            (offset, np.frombuffer(vector, EMBEDDING_TYPE)[order].tobytes(), analysis_id)
            for analysis_id, vector in store.rows(
                "SELECT analyses.id, embedding FROM articles JOIN analyses"
                " ON analyses.id = analysis_id WHERE analysis_id < 1e6"
            )
        ],
    )
    store.run(
        f"INSERT INTO articles ({columns}, key, url, analysis_id, stated, published, first_seen)"
        f" SELECT {columns}, key || '/' || ?1, url || '/' || ?1, analysis_id + ?1,"
        " published - ?2, published - ?2, published - ?2 FROM articles WHERE analysis_id < 1e6",
        [offset, earlier],
    )
