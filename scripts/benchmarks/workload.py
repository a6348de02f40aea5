"""A history and a stream of news of any size, made from the headlines in ../shared/data."""

import json
import random
import re
import time
from functools import cache
from itertools import count, pairwise

from pria.clock import DAY
from tests.conftest import SHARED_DATA
from tests.support.browsers import Visit
from tests.support.web import item, rss
from tests.support.world import address

FEEDS = 50
HISTORY_DAYS = 80
VISITS_PER_PAGE = 10

_OUTLETS = ["Herald", "Courier", "Gazette", "Tribune", "Observer", "Dispatch", "Chronicle"]


@cache
def bbc_articles():
    lines = (SHARED_DATA / "bbc-news" / "articles.jsonl").read_text().splitlines()
    return list({article["title"]: article for article in map(json.loads, lines)}.values())


def sentences_of(article, shortest, longest):
    sentences = re.split(r"(?<=[.!?])\s+", article["text"])
    return [s for s in sentences if shortest <= len(s.split()) <= longest]


@cache
def headlines():
    """MIND's headlines and BBC sentences of the same length; when those run out, spliced halves."""
    rows = (SHARED_DATA / "mind" / "news.tsv").read_text().splitlines()
    titles = [row.split("\t")[3] for row in rows]
    titles += [s.rstrip(".") for a in bbc_articles() for s in sentences_of(a, 8, 16)]
    titles = list(dict.fromkeys(title for title in titles if len(title.split()) >= 5))
    random.Random(0).shuffle(titles)
    halves = [title.split() for title in titles[:10_001]]
    return titles + [" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) for a, b in pairwise(halves)]


class Workload:
    def __init__(self):
        self.random = random.Random(0)
        self._unused = iter(headlines())
        self._serial = count()
        self._day = (time.time() // DAY - 7) * DAY

    def take(self, number):
        return [next(self._unused) for _ in range(number)]

    def visits(self, titles, start, end):
        """One visit to each headline, among nine times as many chores."""
        visits = []
        for title in titles:
            outlet, at = self.random.choice(_OUTLETS), self.random.uniform(start, end)
            url = address(f"www.daily{outlet.lower()}.com", title)
            visits.append(Visit(url, f"{title} - Daily {outlet}", at, self.random.uniform(30, 300)))
            visits += [
                self._chore(self.random.uniform(start, end)) for _ in range(VISITS_PER_PAGE - 1)
            ]
        return visits

    def history(self, pages):
        """It ends a week ago, which leaves days for `next_day` to fill."""
        return self.visits(self.take(pages), self._day - HISTORY_DAYS * DAY, self._day)

    def next_day(self, titles):
        self._day += DAY
        return self.visits(titles, self._day - DAY, self._day)

    def _chore(self, at):
        n = next(self._serial)
        url, title = self.random.choice(
            [
                (f"https://mail.google.com/mail/u/0/#inbox/{n:x}", f"Inbox ({n % 40}) - Gmail"),
                (f"https://www.google.com/search?q=thing+{n}", f"thing {n} - Google Search"),
                (f"https://tracker.acme.com/browse/OPS-{n % 3000}", f"[OPS-{n % 3000}] - Tracker"),
                (f"https://www.shop.com/dp/B0{n:08}", "Steel Water Bottle 750 ml, 2 Pack - Shop"),
                ("https://calendar.google.com/calendar/u/0/r", "Google Calendar"),
                ("https://www.dailyherald.com/", "Daily Herald"),
                ("https://online.bank.com/accounts", "Your accounts"),
            ]
        )
        return Visit(url, title, at, self.random.uniform(2, 60))


class Newsroom:
    """Feeds on a loopback server. Each lists only its latest items, as real ones do."""

    def __init__(self, web, feeds=FEEDS):
        self._web, self._items = web, [[] for _ in range(feeds)]
        self.urls = [f"{web.url}/{n}.xml" for n in range(feeds)]

    def publish(self, titles, now, listed=30):
        for n, items in enumerate(self._items):
            site, share = f"outlet{n}.com", titles[n :: len(self._items)]
            items[:] = [*(item(t, address(site, t), published=now - 60) for t in share), *items]
            del items[max(listed, len(share)) :]
            self._web.serve(f"/{n}.xml", rss(items, f"Outlet {n}", f"https://{site}/"))
