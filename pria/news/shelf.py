"""The built-in feeds. Everyone with the same settings fetches the same ones."""

import csv
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Literal

from pria.model.feeds import Subscription
from pria.news.editions import edition_named

Size = Literal["full", "small"]

GOOGLE_NEWS = "https://news.google.com/rss"
_GOOGLE_SUBJECTS = {
    "WORLD": "World",
    "NATION": "National",
    "BUSINESS": "Business",
    "TECHNOLOGY": "Technology",
    "ENTERTAINMENT": "Film and television",
    "SCIENCE": "Science",
    "SPORTS": "Sport",
    "HEALTH": "Health",
}


def google_feeds(edition_code: str) -> list[Subscription]:
    query = edition_named(edition_code).query
    sections = [
        Subscription(
            f"{GOOGLE_NEWS}/headlines/section/topic/{name}?{query}",
            f"Google News: {name.title()}",
            subject,
        )
        for name, subject in _GOOGLE_SUBJECTS.items()
    ]
    return [Subscription(f"{GOOGLE_NEWS}?{query}", "Google News", "Top stories"), *sections]


def shelf(languages: Collection[str], size: Size) -> list[Subscription]:
    return [
        Subscription(row["url"], row["title"], row["subject"])
        for row in _rows()
        if row["language"] in languages and size in ("full", row["shelf"])
    ]


def is_built_in(url: str) -> bool:
    """Under any settings."""
    return name_of(url) != url or any(row["url"] == url for row in _rows())


def name_of(url: str) -> str:
    """One of Google's built-in feeds is the same feed in every Google edition."""
    address, _, query = url.partition("?")
    is_googles = address == GOOGLE_NEWS or address.startswith(f"{GOOGLE_NEWS}/headlines/")
    return address if is_googles and query.startswith("hl=") else url


@cache
def _rows() -> list[dict[str, str]]:
    with Path(__file__).with_name("shelf.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))
