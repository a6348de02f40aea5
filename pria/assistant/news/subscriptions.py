"""The feeds that PrIA asks for: a function of settings and choices, and of nothing else."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.clock import DAY
from pria.errors import LimitError
from pria.model.feeds import ChosenFeed, StoredFeed, Subscription
from pria.news.shelf import google_feeds, is_built_in, name_of, shelf
from pria.news.text import tidy
from pria.store import feeds

if TYPE_CHECKING:
    from pria.settings import Settings

MAX_FEEDS = 2000
UNDO_SECONDS = DAY


def built_in(settings: "Settings") -> list[Subscription]:
    """Whether the user has removed them or not."""
    chosen = settings.feeds
    if not chosen.defaults:
        return []
    return [*google_feeds(chosen.edition), *shelf(chosen.languages, chosen.shelf)]


def subscriptions(context: Context) -> list[Subscription]:
    stored = feeds.by_url(context.store).values()
    removed = {name_of(feed.url) for feed in stored if _is_turned_off(feed)}
    wanted = {
        feed.url: feed for feed in built_in(context.settings) if name_of(feed.url) not in removed
    }
    for feed in stored:
        if feed.origin == "added":
            wanted.setdefault(feed.url, Subscription(feed.url, tidy(feed.title), feed.subject))
    return list(wanted.values())


def planned_requests(context: Context) -> list[str]:
    return [feed.url for feed in subscriptions(context)]


def planned_feeds(context: Context) -> list[StoredFeed]:
    """Brings the store into line: feeds that are no longer wanted go, with their articles."""
    store, now = context.store, context.now()
    with store.transaction():
        planned, stored = {feed.url: feed for feed in subscriptions(context)}, feeds.by_url(store)
        unwanted = [
            feed.url
            for feed in stored.values()
            if (feed.origin == "builtin" and feed.url not in planned)
            or (feed.removed_at and now - feed.removed_at > UNDO_SECONDS)
        ]
        feeds.delete(store, unwanted)
        for feed in planned.values():
            known = stored.get(feed.url)
            if not known or (
                known.origin == "builtin" and (known.title, known.subject) != feed[1:]
            ):
                feeds.ensure(store, feed.url, "builtin", feed.title)
                feeds.name(store, feed)
        stored = feeds.by_url(store)
    return [stored[url] for url in planned]


def subscribe(context: Context, wanted: Iterable[Subscription]) -> list[str]:
    """Returns the addresses that are new. A built-in feed that was removed is turned on again."""
    store = context.store
    with store.transaction():
        stored, planned = feeds.by_url(store), set(planned_requests(context))
        planned.update(f.added_as for f in stored.values() if f.origin == "added" and f.added_as)
        new = [feed for feed in wanted if feed.url not in planned]
        if sum(feed.origin == "added" for feed in stored.values()) + len(new) > MAX_FEEDS:
            raise LimitError(f"PrIA follows at most {MAX_FEEDS:,} feeds. Nothing was added.")
        turned_off = {
            name_of(feed.url): feed.url for feed in stored.values() if _is_turned_off(feed)
        }
        shelved = {feed.url for feed in built_in(context.settings)}
        for url, title, subject in new:
            # Undoing a removal, even after the Google edition has changed.
            was = turned_off.get(name_of(url))
            if was and shelved and (url in shelved or (url == was and name_of(url) != url)):
                feeds.set_origin(store, was, "builtin")
            else:
                known = feeds.ensure(store, url, "added", title)
                feeds.name(store, Subscription(url, known.title or title, subject or known.subject))
                feeds.set_origin(store, url, "added")
    return [feed.url for feed in new]


def unsubscribe(context: Context, url: str) -> None:
    """A built-in feed stays off. The user's own is remembered only so that this can be undone."""
    stays_off = url in {feed.url for feed in built_in(context.settings)}
    feeds.set_origin(context.store, url, "removed", None if stays_off else context.now())


def chosen_feeds(context: Context) -> list[ChosenFeed]:
    return [
        ChosenFeed(url=feed.url, title=feed.title, removed=feed.origin == "removed")
        for feed in feeds.by_url(context.store).values()
        if feed.origin == "added" or _is_turned_off(feed)
    ]


def restore_feeds(context: Context, chosen: list[ChosenFeed]) -> int:
    """Returns how many feeds are new."""
    for feed in chosen:
        if feed["removed"] and is_built_in(feed["url"]):
            feeds.set_origin(context.store, feed["url"], "removed")
    own = [Subscription(feed["url"], tidy(feed["title"])) for feed in chosen if not feed["removed"]]
    return len(subscribe(context, own))


def _is_turned_off(feed: StoredFeed) -> bool:
    return feed.origin == "removed" and feed.removed_at is None
