"""When a feed is asked. That follows from the clock and from the feed, and never from reading."""

from collections.abc import Iterable

from pria.clock import DAY, HOUR
from pria.model.feeds import StoredFeed

# Few and coarse, so that a server cannot give each reader a rhythm of their own.
_PACES = (HOUR, 2 * HOUR, 4 * HOUR, 8 * HOUR, DAY)
_POSTS_TIMED = 5
_DEAD_AFTER = 2 * DAY


def post_gap(dates: Iterable[float | None], now: float) -> float | None:
    """The mean time between a feed's latest posts, the wait for the next one included."""
    latest = sorted(filter(None, dates))[-_POSTS_TIMED:]
    return max(now - latest[0], 0) / len(latest) if latest else None


def pace(feed: StoredFeed, now: float, on_battery: bool = False) -> float:
    """Twice for each post. The longer it has been failing, the less often."""
    wanted = (feed.post_gap or 0) / 2
    if feed.failing_since is not None:
        wanted = max(wanted, (now - feed.failing_since) * DAY / _DEAD_AFTER)
    step = max(sum(each <= wanted for each in _PACES) - 1, 0)
    return _PACES[min(step + on_battery, len(_PACES) - 1)]


def is_due(feed: StoredFeed, now: float, on_battery: bool = False) -> bool:
    """Periods are counted from midnight UTC, so that every PrIA has the same ones."""
    period = pace(feed, now, on_battery)
    last = feed.answered_at if feed.failing_since is None else feed.fetched_at
    return period == HOUR or last is None or last // period != now // period


def is_dead(feed: StoredFeed, now: float) -> bool:
    return feed.failing_since is not None and now - feed.failing_since >= _DEAD_AFTER


def unchanged_since(feed: StoredFeed, now: float) -> float | None:
    """For If-Modified-Since: an hour before the last period began, if PrIA has all up to then.

    A date that the server sent, or the time of its last change, could be unique to one reader.
    """
    period = pace(feed, now)
    since = (now // period - 1) * period - HOUR
    is_known = feed.body_hash and feed.answered_at and since <= feed.answered_at <= now
    return since if is_known else None
