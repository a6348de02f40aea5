"""A year of daily use on a simulated clock, with a change of interest late in it.

    PRIA_EXTRAS=dev scripts/run python -m scripts.faults.year

The reader reads BBC sport for 330 days, then technology. Sentences stand in for headlines.
"""

import random
import time
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from pria.assistant.context import open_context
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest
from pria.assistant.news.feeds import add_feeds
from pria.assistant.refresh import refresh
from pria.clock import DAY, HOUR
from pria.home import Home
from pria.store import graph, overview
from scripts.benchmarks.workload import Newsroom, Workload, bbc_articles, sentences_of
from tests.support.browsers import follow, write_chromium
from tests.support.clock import FakeClock
from tests.support.web import WebServer

DAYS, CHANGE_DAY = 365, 330
DAILY_READS, DAILY_HEADLINES = 12, 60
RETENTION = 90 * DAY


def sentences_by_section():
    sections = {}
    for article in bbc_articles():
        for sentence in sentences_of(article, 10, 28):
            sections[" ".join(sentence.replace('"', "").split()).rstrip(".")] = article["section"]
    return sections


def live_a_year(context, clock, web, history):
    chance, sections = random.Random(0), sentences_by_section()
    unused = list(sections)
    chance.shuffle(unused)

    def take(section):
        return unused.pop(
            next(n for n in range(len(unused) - 1, 0, -1) if sections[unused[n]] == section)
        )

    interests = ["sport" if day < CHANGE_DAY else "tech" for day in range(DAYS)]
    reads = [[take(interest) for _ in range(DAILY_READS)] for interest in interests]
    workload, newsroom, visits = Workload(), Newsroom(web, feeds=30), []
    kinds = sorted(set(sections.values()))
    stock = {kind: [text for text in unused if sections[text] == kind] for kind in kinds}
    for day in range(DAYS):
        clock.advance(DAY)
        visits = [visit for visit in visits if visit.at > clock() - RETENTION]
        visits += workload.visits(reads[day], clock() - 12 * HOUR, clock())
        write_chromium(history, visits)
        # Sport runs short of sentences, so a headline may come round again after some months.
        news = [
            stock[kinds[n % 5]][(day * DAILY_HEADLINES + n) // 5 % len(stock[kinds[n % 5]])]
            for n in range(DAILY_HEADLINES)
        ]
        chance.shuffle(news)
        newsroom.publish(news, clock(), listed=4)
        if not day:
            add_feeds(context, newsroom.urls)
        began = time.process_time()
        refresh(context)
        spent, cards = time.process_time() - began, digest(context, 20)["cards"]
        apply_action(context, parse_action({"type": "open", "id": cards[0]["id"]}))
        yield {
            "pages": overview.page_count(context.store),
            "graph": sum(graph.census(context.store).values()),
            "pool": context.store.value("SELECT count(*) FROM articles"),
            "ledger": context.store.value("SELECT count(*) FROM ledger"),
            "store MB": context.home.store_file.stat().st_size / 2**20,
            "CPU s": spent,
            "tech in top 20": sum(sections.get(card["title"]) == "tech" for card in cards),
        }


def main():
    clock = FakeClock(time.time() - (DAYS + 1) * DAY)
    with TemporaryDirectory() as folder, WebServer() as web:
        home, history = Home.under(Path(folder)), Path(folder) / "History"
        follow(home, history)
        days = []
        with open_context(home, now=clock) as context:
            for day in live_a_year(context, clock, web, history):
                days.append(day)
                if len(days) % 30 == 0 or len(days) == DAYS:
                    means = (f"{name} {fmean(d[name] for d in days[-10:]):.1f}" for name in day)
                    print(f"day {len(days)}: {', '.join(means)}", flush=True)

    def mean(name, start, end):
        return fmean(day[name] for day in days[start:end])

    tech = [day["tech in top 20"] for day in days[CHANGE_DAY - 7 : CHANGE_DAY + 7]]
    print(f"tech in the top 20: week before the change {tech[:7]}, week after {tech[7:]}")
    for name in ("graph", "pool", "CPU s"):
        assert mean(name, -30, DAYS) < 1.25 * mean(name, 240, 270), f"{name} keeps growing"
    assert days[-1]["ledger"] == days[-15]["ledger"], "the ledger keeps growing"
    assert fmean(tech[-3:]) >= fmean(tech[:7]) + 3, "the new interest does not show"


if __name__ == "__main__":
    main()
