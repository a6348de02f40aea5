"""What 178 real feeds carried on 1 to 5 January 2026, from ../shared/data/news-archive."""

import csv
import gzip
import json
from collections import Counter
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from pria.clock import DAY
from tests.conftest import SHARED_DATA

FOLDER = SHARED_DATA / "news-archive"
DAYS = range(1, 6)

_START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


class Item(NamedTuple):
    feed: str
    at: float
    title: str
    link: str
    description: str
    picture: str | None


class Feed(NamedTuple):
    url: str
    name: str
    language: str


def end_of(day):
    return _START + day * DAY


@cache
def items():
    """Oldest first."""
    with gzip.open(FOLDER / "entries.jsonl.gz", "rt", encoding="utf-8") as lines:
        return sorted((Item(**json.loads(line)) for line in lines), key=lambda item: item.at)


def feeds(languages, most=None):
    """The busiest first."""
    with (FOLDER / "feeds.tsv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        listed = [Feed(row["feed"], row["name"], row["language"] or "en") for row in rows]
    sizes = Counter(item.feed for item in items())
    spoken = (feed for feed in listed if feed.language in languages)
    return sorted(spoken, key=lambda feed: -sizes[feed.url])[:most]
