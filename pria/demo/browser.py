"""The invented reader's browsing, in a file laid out as Chromium's History is."""

import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pria.clock import DAY, HOUR, WINDOWS_EPOCH
from pria.demo import fiction
from pria.model.history import Visit

_SCHEMA = """
CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT UNIQUE, title TEXT, hidden INTEGER DEFAULT 0);
CREATE TABLE visits (id INTEGER PRIMARY KEY, url INTEGER, visit_time INTEGER,
    transition INTEGER, visit_duration INTEGER);
"""
_LINK_WITHOUT_REDIRECTS = 0x30000000
_CHORE_DAYS = 76


def write_history(path: Path, now: float) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(_SCHEMA)
        for visit in [*reading_visits(now), *_chore_visits(now)]:
            page = [visit.url, visit.title]
            database.execute("INSERT OR IGNORE INTO urls (url, title) VALUES (?, ?)", page)
            at, dwell = (visit.at or now) - WINDOWS_EPOCH, visit.dwell or 0
            database.execute(
                "INSERT INTO visits SELECT NULL, id, ?, ?, ? FROM urls WHERE url = ?",
                [round(at * 1e6), _LINK_WITHOUT_REDIRECTS, round(dwell * 1e6), visit.url],
            )


def reading_visits(now: float) -> Iterator[Visit]:
    chance = random.Random(0)
    for article, days_ago in fiction.reading():
        at = now - days_ago * DAY + chance.uniform(0, 8 * HOUR)
        title = f"{article.title} | {article.outlet.name}"
        yield Visit(article.url, title, at, dwell=chance.uniform(45, 330))


def _chore_visits(now: float) -> Iterator[Visit]:
    chance = random.Random(1)
    for url, title, visits in fiction.chores():
        for _ in range(visits):
            at = now - chance.uniform(HOUR, _CHORE_DAYS * DAY)
            yield Visit(url, title, at, dwell=chance.uniform(3, 120))
