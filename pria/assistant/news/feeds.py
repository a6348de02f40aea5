"""Adding and removing feeds, by address or in an OPML file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pria.assistant.context import Context
from pria.assistant.network import open_gateway
from pria.assistant.news.feed_list import missing_language
from pria.assistant.news.polls import keep_poll, new_address, note_languages
from pria.assistant.news.subscriptions import (
    planned_requests,
    subscribe,
    subscriptions,
    unsubscribe,
)
from pria.assistant.wording import counted
from pria.errors import InputError, NotFoundError, WebPageError
from pria.model.feeds import Failure, Subscription
from pria.net.addresses import redacted
from pria.news.discovery import known_feed
from pria.news.feed_addresses import as_echoed, feed_address
from pria.news.polling import Question, poll
from pria.store import feeds, revisions

# A path of any system, any .opml, or an .xml that does not start with a host.
_FILE_NAME = re.compile(r"[/.~]|.*\\|.*\.opml$|([^./]*/.*|[^/]*)\.xml$", re.I)
_OPENING_BYTES = 4096


@dataclass
class Added:
    added: list[str] = field(default_factory=list)
    already: list[str] = field(default_factory=list)
    failing: list[Failure] = field(default_factory=list)
    """Added all the same, and tried again at each refresh."""
    refused: list[Failure] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    """That the new feeds are in, and the settings leave out of the edition."""


class NotAFeedError(InputError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(f"Cannot add {failure['url']}. {failure['error']}")
        self.failure = failure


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
    """Also undoes a removal, given the address as it was listed."""
    store = context.store
    if not (url := feed_address(typed)):
        raise InputError(
            f"{as_echoed(typed)!r} is not a web address. Give one that starts with https://."
        )
    removed = [feed.url for feed in feeds.by_url(store).values() if feed.origin == "removed"]
    if known := _one_of([*planned_requests(context), *removed], url):
        report = _subscribe(context, [Subscription(known, "")])
        if report.already or known not in planned_requests(context):
            return report
        return _first_poll(context, known, report)
    if "***" in url:
        raise InputError("Part of that address is hidden. Give the whole of it.")
    return _first_poll(context, known_feed(url) or url)


def add_opml(context: Context, content: bytes) -> Added:
    """Fetches nothing."""
    from pria.news.opml import read_opml

    listed, unusable = read_opml(content)
    if not (listed or unusable):
        raise InputError("The OPML file lists no feeds: none of its outlines has an xmlUrl.")
    report = _subscribe(context, listed)
    report.refused = [Failure(url=text, error="It is not a web address.") for text in unusable]
    return report


def follow_if_opml(context: Context, path: Path) -> str | None:
    """For a file given to the importer. Returns a note on what was done, if it is OPML."""
    from pria.news.opml import is_opml

    if not path.is_file():
        return None
    with path.open("rb") as file:
        if not is_opml(file.read(_OPENING_BYTES)):
            return None
    return f"Now following {counted(len(_add_file(context, str(path)).added), 'more feed')}."


def remove_feed(context: Context, typed: str) -> str:
    """Takes the address as it was added or as it is listed, and returns it as listed."""
    url, planned = feed_address(typed) or "", planned_requests(context)
    moved = {f.added_as: f.url for f in feeds.by_url(context.store).values() if f.origin == "added"}
    if not (found := _one_of(planned, url) or moved.get(url)):
        raise NotFoundError(
            f"There is no feed {as_echoed(typed)}. `pria feeds list` shows the addresses."
        )
    with context.store.transaction():
        unsubscribe(context, found)
        revisions.bump(context.store, "choices")
    return redacted(found)


def export_opml(context: Context) -> str:
    from pria.news.opml import write_opml

    return write_opml(subscriptions(context))


def _one_of(urls: list[str], url: str) -> str | None:
    found = [url] if url in urls else [each for each in urls if redacted(each) == url]
    if len(found) > 1:
        raise InputError("Several feeds differ only in a hidden key. Give the whole address.")
    return found[0] if found else None


def _first_poll(context: Context, url: str, report: Added | None = None) -> Added:
    """Without a `report`, the feed is subscribed to once it is known not to be a mere page."""
    store = context.store
    try:
        with open_gateway(context) as gateway:
            answer = poll(gateway, Question(url, may_be_a_page=True), context.now())
    except WebPageError as error:
        raise NotAFeedError(Failure(url=redacted(url), error=str(error))) from error
    if not report:
        url = new_address(url, answer) or url
        report = _subscribe(context, [Subscription(url, "")])
    if report.added and (feed := feeds.by_url(store).get(url)):
        keep_poll(context, feed.id, answer, context.now())
        revisions.bump(store, "choices")
        note_languages(store)
        report.languages += filter(None, [missing_language(context, feeds.get(store, feed.id))])
    if answer.error:
        report.failing.append(Failure(url=redacted(url), error=answer.error))
    return report


def _is_file(place: str) -> bool:
    """A mistyped file name must not be taken for a host, and sent to a name server."""
    return "://" not in place and (bool(_FILE_NAME.match(place)) or Path(place).is_file())


def _add_file(context: Context, path: str) -> Added:
    from pria.news.opml import MAX_OPML_BYTES

    with Path(path).expanduser().open("rb") as file:
        return add_opml(context, file.read(MAX_OPML_BYTES + 1))


def _subscribe(context: Context, wanted: list[Subscription]) -> Added:
    new = set(subscribe(context, wanted))
    return Added(
        added=[redacted(feed.url) for feed in wanted if feed.url in new],
        already=[redacted(feed.url) for feed in wanted if feed.url not in new],
    )
