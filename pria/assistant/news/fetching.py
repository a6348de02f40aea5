"""Fetching the news into the pool of candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.assistant.news.subscriptions import subscriptions
from pria.model.feeds import StoredFeed
from pria.net.addresses import redacted
from pria.net.reply import is_waiting
from pria.news.entry import Entry, Feed
from pria.news.polling import Poll, poll_all
from pria.news.pool import absorb
from pria.store import expiry, feeds
from pria.store.state import State

OFFLINE = State("offline", False)

_STEP = "Fetching feeds"


class Failure(TypedDict):
    url: str
    error: str


@dataclass
class FetchReport:
    feeds: int
    """How many were asked. A feed under Retry-After is not."""
    failed: list[Failure] = field(default_factory=list)
    new_articles: int = 0


def fetch_news(context: Context) -> FetchReport:
    store, now = context.store, context.now()
    rows = _planned_rows(context)
    due = {row.url: row for row in rows if not is_waiting(row.retry_at, now)}
    report = FetchReport(len(due))
    if due:
        context.progress(_STEP, 0, len(due))
        with open_gateway(context) as gateway, store.unflushed():
            hashes = {url: row.body_hash for url, row in due.items()}
            for done, poll in enumerate(poll_all(gateway, hashes, now), 1):
                report.new_articles += keep_poll(context, due[poll.url].id, poll, now)
                if poll.error:
                    report.failed.append(Failure(url=redacted(poll.url), error=poll.error))
                context.progress(_STEP, done, len(due))
    # Offline, old news is better than none.
    if not due or len(report.failed) < len(due):
        expiry.expire(store, now)
    report.failed.sort(key=lambda failure: failure["url"])
    return report


def store_entries(
    context: Context, feed_url: str, entries: Sequence[Entry], title: str = ""
) -> int:
    """Take entries as if a poll of `feed_url` had brought them. Returns how many are new."""
    with context.store.transaction():
        row = feeds.ensure(context.store, feed_url, "supplied", title)
        return keep_poll(context, row.id, Poll(feed_url, Feed(title, list(entries))), context.now())


def keep_poll(context: Context, feed_id: int, poll: Poll, now: float) -> int:
    store = context.store
    with store.transaction():
        if not (row := feeds.get(store, feed_id)):
            return 0  # removed while it was being fetched
        feeds.note_poll(store, feed_id, now, poll.error, poll.retry_at)
        if not (feed := poll.feed):
            return 0
        title = row.title or feed.title
        feeds.note_contents(store, feed_id, title, len(feed.entries), feed.skipped, poll.body_hash)
        return absorb(store, feed_id, title, feed.entries, now)


def _planned_rows(context: Context) -> list[StoredFeed]:
    """Built-in feeds that the settings no longer ask for are dropped, with their articles."""
    planned = dict(subscriptions(context))
    with context.store.transaction():
        stored = feeds.by_url(context.store)
        built_in = {url for url, row in stored.items() if row.origin == "builtin"}
        feeds.delete(context.store, built_in - planned.keys())
        return [
            stored.get(url) or feeds.ensure(context.store, url, "builtin", title)
            for url, title in planned.items()
        ]
