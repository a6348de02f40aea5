"""Fetching the news into the pool of candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.assistant.news.polls import keep_poll
from pria.assistant.news.subscriptions import planned_feeds
from pria.model.feeds import Failure, StoredFeed
from pria.net.addresses import is_public_url, redacted
from pria.net.reply import is_waiting
from pria.news import schedule
from pria.news.entry import Entry, Feed
from pria.news.polling import Poll, Question, poll_all
from pria.process_settings import is_on_battery
from pria.store import expiry, feeds
from pria.store.state import State

OFFLINE = State("offline", False)

_STEP = "Fetching feeds"


@dataclass
class FetchReport:
    feeds: int
    """How many were asked."""
    answered: int = 0
    failed: list[Failure] = field(default_factory=list)
    """Of the user's own. A built-in feed that fails is nothing for them to put right."""
    new_articles: int = 0
    offline: bool = False


def fetch_news(context: Context, scheduled: bool = False) -> FetchReport:
    """Unless it is `scheduled`, the user has asked, so their own feeds do not wait their turn."""
    store, now = context.store, context.now()
    planned, on_battery = planned_feeds(context), scheduled and is_on_battery()
    due = {feed.url: feed for feed in planned if _is_asked(feed, now, scheduled, on_battery)}
    report, failures = FetchReport(len(due)), list[Poll]()
    if due:
        context.progress(_STEP, 0, len(due))
        with open_gateway(context) as gateway, store.unflushed():
            questions = [_question(feed, now) for feed in due.values()]
            for done, poll in enumerate(poll_all(gateway, questions, now), 1):
                report.new_articles += keep_poll(context, due[poll.url].id, poll, now)
                if poll.error:
                    failures.append(poll)
                context.progress(_STEP, done, len(due))
    report.answered = len(due) - len(failures)
    report.offline = _is_offline(planned, set(due), {poll.url for poll in failures})
    report.failed = [
        Failure(url=redacted(poll.url), error=poll.error or "")
        for poll in sorted(failures, key=lambda poll: poll.url)
        if due[poll.url].origin == "added"
    ]
    with store.transaction():
        OFFLINE.put(store, report.offline)
        # Offline, silence is no fault of a feed, and old news is better than none.
        feeds.note_failing(store, [p.url for p in failures if p.reached or not report.offline], now)
        if not report.offline:
            expiry.expire(store, now)
    return report


def store_entries(
    context: Context, feed_url: str, entries: Sequence[Entry], title: str = ""
) -> int:
    """Take entries as if a poll of `feed_url` had brought them. Returns how many are new."""
    with context.store.transaction():
        feed = feeds.ensure(context.store, feed_url, "supplied", title)
        poll = Poll(feed_url, Feed(title, list(entries)))
        return keep_poll(context, feed.id, poll, context.now())


def _is_asked(feed: StoredFeed, now: float, scheduled: bool, on_battery: bool) -> bool:
    is_wanted_now = not scheduled and feed.origin == "added" and not schedule.is_dead(feed, now)
    return not is_waiting(feed.retry_at, now) and (
        is_wanted_now or schedule.is_due(feed, now, on_battery)
    )


def _question(feed: StoredFeed, now: float) -> Question:
    # A site that was added while it was down is still the address of a page.
    is_untried = feed.origin == "added" and not feed.items and feed.answered_at is None
    return Question(feed.url, feed.body_hash, schedule.unchanged_since(feed, now), is_untried)


def _is_offline(planned: list[StoredFeed], asked: set[str], failed: set[str]) -> bool:
    """A feed on the user's own network proves nothing, and nor does one that was failing anyway."""
    public = [feed for feed in planned if is_public_url(feed.url)]
    witnesses = public if len(public) > 1 else planned
    sound = [feed for feed in witnesses if feed.failing_since is None] or witnesses
    heard_from = {feed.url for feed in witnesses} & asked - failed
    return not heard_from and any(feed.url in failed for feed in sound)
