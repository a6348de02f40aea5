"""Which addresses PrIA asks for: a function of settings and subscriptions, and of nothing else."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from pria.news.editions import edition_named
from pria.news.publishers import PUBLISHERS
from pria.urls import clean_url, site_of

PURPOSE = "feed"

_GOOGLE_NEWS = "https://news.google.com/rss"
_SECTIONS = "WORLD NATION BUSINESS TECHNOLOGY ENTERTAINMENT SCIENCE SPORTS HEALTH"
_FEED_SCHEME = re.compile(r"^feed:(//)?(?=https?://)|^feed://", re.I)
_OTHER_SCHEME = re.compile(r"[a-z-]+:(?!\d)|[/.~]", re.I)


class Subscription(NamedTuple):
    url: str
    title: str


def built_in(edition_code: str) -> list[Subscription]:
    query = edition_named(edition_code).query
    sections = [
        Subscription(
            f"{_GOOGLE_NEWS}/headlines/section/topic/{name}?{query}", f"Google News: {name.title()}"
        )
        for name in _SECTIONS.split()
    ]
    publishers = [Subscription(url, name) for name, url in PUBLISHERS]
    return [Subscription(f"{_GOOGLE_NEWS}?{query}", "Google News"), *sections, *publishers]


def plan(
    defaults: bool, edition_code: str, added: Iterable[Subscription], removed: Collection[str]
) -> list[Subscription]:
    standard = built_in(edition_code) if defaults else []
    wanted = {feed.url: feed for feed in standard if feed.url not in removed}
    for feed in added:
        wanted.setdefault(feed.url, feed)
    return list(wanted.values())


def feed_address(typed: str) -> str | None:
    """Unlike an article's address, a feed's keeps its login and every parameter."""
    url = _FEED_SCHEME.sub("", typed.strip())
    if "://" not in url and not _OTHER_SCHEME.match(url):
        url = f"https://{url}"
    if not (cleaned := clean_url(url)) or "%" in site_of(cleaned):
        return None
    parts = urlsplit(url.replace(" ", "%20"))
    login, at, host = parts.netloc.rpartition("@")
    return parts._replace(netloc=login + at + host.lower(), fragment="").geturl()
