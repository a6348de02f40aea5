"""Storing what one poll of a feed brought."""

from urllib.parse import urlsplit

from pria.assistant.context import Context
from pria.clock import DAY
from pria.model.feeds import StoredFeed
from pria.net.addresses import redacted
from pria.news.entry import Entry
from pria.news.feed_addresses import feed_address
from pria.news.outlet_names import outlet_name
from pria.news.polling import Poll
from pria.news.pool import absorb
from pria.news.schedule import post_gap
from pria.store import feeds
from pria.store.database import Store
from pria.store.expiry import LATEST
from pria.urls import site_of

# Some feeds list years of posts. From the shelf, only the recent ones are worth analysing.
_SHELF_REACH = 3 * DAY
_TEXTS_TO_TELL_A_LANGUAGE = 20


def keep_poll(context: Context, feed_id: int, poll: Poll, now: float) -> int:
    """Returns how many articles are new."""
    store = context.store
    with store.transaction():
        if not (feed := feeds.get(store, feed_id)) or feed.origin == "removed":
            return 0  # It was removed while it was being fetched.
        feeds.note_poll(store, feed_id, now, poll.error, poll.retry_at)
        if (url := new_address(feed.url, poll)) and not _follow_move(store, feed, url):
            return 0
        if not poll.feed:
            return 0
        entries = poll.feed.entries
        feed = feed._replace(
            title=feed.title or poll.feed.title,
            items=len(entries),
            skipped=poll.feed.skipped,
            body_hash=poll.body_hash,
            post_gap=post_gap((entry.published for entry in entries), now),
        )
        feeds.note_contents(store, feed)
        if feed.origin == "builtin":
            return absorb(store, feed_id, feed.title, _recent(entries), now)
        return absorb(store, feed_id, _outlet(store, feed, entries), entries, now)


def note_languages(store: Store) -> None:
    """Of the user's own feeds, so that PrIA can say when the settings would hide one."""
    for feed in feeds.by_url(store).values():
        if feed.origin == "added" and feed.items and feed.language is None:
            from pria.language.detection import main_language

            texts = feeds.sample_texts(store, feed.id, _TEXTS_TO_TELL_A_LANGUAGE)
            feeds.note_language(store, feed.id, main_language(texts) or "")


def _follow_move(store: Store, feed: StoredFeed, url: str) -> bool:
    """Returns whether the feed is still there, rather than one that was already followed."""
    if feed.origin != "added" or url == feed.url:
        return True  # The shelf stays the same for everyone, whatever a server says to one reader.
    other = feeds.by_url(store).get(url)
    if other and other.origin != "removed":
        feeds.delete(store, [feed.url])
        return False
    feeds.delete(store, [url])
    feeds.move(store, feed.id, url)
    return True


def new_address(url: str, poll: Poll) -> str | None:
    """A move is not adopted if it loses security or a login, or hands the reader a key."""
    if not (address := feed_address(poll.moved_to or "")):
        return poll.found_at
    old, new = urlsplit(url), urlsplit(address)
    login, at, _ = old.netloc.rpartition("@")
    is_weaker = (old.scheme, new.scheme) == ("https", "http")
    gains_a_key = "***" in redacted(address) and "***" not in redacted(url)
    if is_weaker or gains_a_key or (login and old.hostname != new.hostname):
        return None
    return new._replace(netloc=login + at + new.netloc.rpartition("@")[2]).geturl()


def _outlet(store: Store, feed: StoredFeed, entries: list[Entry]) -> str:
    site = site_of(entries[0].home or entries[0].url or "") if entries else ""
    name = outlet_name(feed.title, site)
    if feed.title not in ("", name):
        feeds.carry_mute(store, feed.title, name or site)
    return name


def _recent(entries: list[Entry]) -> list[Entry]:
    dates = sorted(filter(None, (entry.published for entry in entries)))
    if len(dates) <= LATEST:
        return entries
    # By the feed's own dates, so that a wrong clock here drops nothing.
    oldest = dates[-LATEST] - _SHELF_REACH
    return [entry for entry in entries if not entry.published or entry.published >= oldest]
