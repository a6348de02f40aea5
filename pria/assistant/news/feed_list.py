"""The feeds as they are listed to the user."""

from pria.assistant.context import Context
from pria.assistant.news.subscriptions import subscriptions
from pria.clock import iso_or_none
from pria.model.feeds import FeedStatus, StoredFeed, Subscription
from pria.net.addresses import redacted
from pria.store import feeds

_READ_ENOUGH = 3
_SUGGESTIONS = 3


def list_feeds(context: Context) -> list[FeedStatus]:
    stored = feeds.by_url(context.store)
    return [_status(context, each, stored.get(each.url)) for each in subscriptions(context)]


def most_read_feeds(context: Context) -> list[str]:
    """The ids of feeds worth following. They are fetched anyway, so that would reveal nothing."""
    read = feeds.pages_read(context.store)
    best = sorted(read, key=read.__getitem__, reverse=True)[:_SUGGESTIONS]
    return [str(feed_id) for feed_id in best if read[feed_id] >= _READ_ENOUGH]


def missing_language(context: Context, feed: StoredFeed | None) -> str | None:
    language = feed and feed.language
    return language if language and language not in context.settings.feeds.languages else None


def _status(context: Context, planned: Subscription, feed: StoredFeed | None) -> FeedStatus:
    return FeedStatus(
        id=str(feed.id) if feed else None,
        url=redacted(planned.url),
        title=planned.title,
        subject=planned.subject,
        items=feed.items if feed and not feed.error else 0,
        skipped=feed.skipped if feed else 0,
        error=feed.error if feed else None,
        builtin=not feed or feed.origin != "added",
        fetched_at=iso_or_none(feed.fetched_at if feed else None),
        missing_language=missing_language(context, feed),
    )
