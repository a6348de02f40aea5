"""Choosing feeds: subscriptions, OPML and the edition."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.assistant.news.fetching import Failure, keep_poll
from pria.assistant.news.subscriptions import subscriptions
from pria.clock import iso_or_none
from pria.errors import FeedError, InputError, LimitError, NotFoundError, SettingsError
from pria.model.feeds import StoredFeed
from pria.net.addresses import redacted
from pria.news.editions import EDITIONS, edition_named
from pria.news.plan import Subscription, built_in, feed_address
from pria.store import feeds, revisions

MAX_FEEDS = 2000

# A path of any system, any .opml, or an .xml that does not start with a host.
_FILE_NAME = re.compile(r"[/.~]|.*\\|.*\.opml$|([^./]*/.*|[^/]*)\.xml$", re.I)


class FeedStatus(TypedDict):
    url: str
    title: str
    items: int
    skipped: int
    error: str | None
    builtin: bool
    fetched_at: str | None


class GoogleEdition(TypedDict):
    code: str
    name: str


@dataclass
class Added:
    added: list[str] = field(default_factory=list)
    already: list[str] = field(default_factory=list)
    failing: list[Failure] = field(default_factory=list)
    """Added all the same, and tried again at each refresh."""
    refused: list[Failure] = field(default_factory=list)


class NotAFeedError(InputError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(f"Cannot add {failure['url']}. {failure['error']}")
        self.failure = failure


def planned_requests(context: Context) -> list[str]:
    return [feed.url for feed in subscriptions(context)]


def list_feeds(context: Context) -> list[FeedStatus]:
    stored = feeds.by_url(context.store)
    return [_status(url, title, stored.get(url)) for url, title in subscriptions(context)]


def _status(url: str, title: str, feed: StoredFeed | None) -> FeedStatus:
    return FeedStatus(
        url=redacted(url),
        title=title,
        items=feed.items if feed and not feed.error else 0,
        skipped=feed.skipped if feed else 0,
        error=feed.error if feed else None,
        builtin=not feed or feed.origin != "added",
        fetched_at=iso_or_none(feed.fetched_at if feed else None),
    )


def add_feeds(context: Context, places: Iterable[str]) -> Added:
    """Each place is the address of a feed or of a page that has one, or an OPML file."""
    report = Added()
    for place in places:
        try:
            part = _add_file(context, place) if _is_file(place) else add_feed_url(context, place)
        except NotAFeedError as error:
            part = Added(refused=[error.failure])
        for name, items in vars(part).items():
            getattr(report, name).extend(items)
    return report


def add_feed_url(context: Context, typed: str) -> Added:
    from pria.news.discovery import find_feed

    if not (url := feed_address(typed)):
        raise InputError(f"{typed!r} is not a web address. Give one that starts with https://.")
    if url in planned_requests(context):
        return Added(already=[redacted(url)])
    try:
        with open_gateway(context) as gateway:
            poll = find_feed(gateway, url, context.now())
    except FeedError as error:
        raise NotAFeedError(Failure(url=redacted(url), error=str(error))) from error
    report = _subscribe(context, [Subscription(poll.url, "")])
    if report.added:
        keep_poll(context, feeds.by_url(context.store)[poll.url].id, poll, context.now())
        revisions.bump(context.store, "choices")
    if poll.error:
        report.failing.append(Failure(url=redacted(url), error=poll.error))
    return report


def add_opml(context: Context, content: bytes) -> Added:
    """Fetches nothing."""
    from pria.news.opml import read_opml

    listed, unusable = read_opml(content)
    if not (listed or unusable):
        raise InputError("The OPML file lists no feeds: none of its outlines has an xmlUrl.")
    report = _subscribe(context, listed)
    report.refused = [Failure(url=text, error="It is not a web address.") for text in unusable]
    return report


def remove_feed(context: Context, typed: str) -> None:
    """Takes the address as it was added, or as it is listed. Its articles go too."""
    spellings = {typed, feed_address(typed)}
    planned = planned_requests(context)
    urls = [url for url in planned if url in spellings]
    urls = urls or [url for url in planned if redacted(url) in spellings]
    if not urls:
        raise NotFoundError(f"There is no feed {typed}. `pria feeds list` shows the addresses.")
    if len(urls) > 1:
        raise InputError("Several feeds differ only in a hidden key. Give the whole address.")
    with context.store.transaction():
        feeds.delete(context.store, urls)
        revisions.bump(context.store, "choices")
        if urls[0] in dict(built_in(context.settings.feeds.edition)):
            feeds.ensure(context.store, urls[0], "removed", "")


def export_opml(context: Context) -> str:
    from pria.news.opml import write_opml

    return write_opml(subscriptions(context))


def editions() -> list[GoogleEdition]:
    return [{"code": edition.code, "name": edition.name} for edition in EDITIONS]


def set_edition(context: Context, code: str) -> None:
    from pria.settings import save_setting

    try:
        edition = edition_named(code)
    except SettingsError as error:
        raise InputError(str(error)) from error
    save_setting(context.home.settings_file, "feeds", "edition", edition.code)
    vars(context).pop("settings", None)


def _is_file(place: str) -> bool:
    """A mistyped file name must not be taken for a host, and sent to a name server."""
    return "://" not in place and (bool(_FILE_NAME.match(place)) or Path(place).is_file())


def _add_file(context: Context, path: str) -> Added:
    from pria.news.opml import MAX_OPML_BYTES

    with Path(path).expanduser().open("rb") as file:
        return add_opml(context, file.read(MAX_OPML_BYTES + 1))


def _subscribe(context: Context, wanted: list[Subscription]) -> Added:
    with context.store.transaction():
        planned = set(planned_requests(context))
        new = [feed for feed in wanted if feed.url not in planned]
        if len(planned) + len(new) > MAX_FEEDS:
            raise LimitError(f"PrIA follows at most {MAX_FEEDS:,} feeds. Nothing was added.")
        for url, title in new:
            feeds.subscribe(context.store, url, title)
    return Added(
        added=[redacted(feed.url) for feed in new],
        already=[redacted(feed.url) for feed in wanted if feed.url in planned],
    )
