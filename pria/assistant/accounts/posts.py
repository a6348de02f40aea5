"""What a connected account brings: its own posts as reading, its timeline's links as news."""

from functools import partial

from pria.assistant.context import Context
from pria.assistant.history import deleting, intake
from pria.assistant.news.fetching import store_entries
from pria.assistant.privacy.rules import is_paused
from pria.model.accounts import Account
from pria.model.history import Signal, Visit
from pria.news.entry import Entry
from pria.news.links import own_address
from pria.news.text import MAX_SUMMARY, tidy
from pria.social.paging import Place, unread
from pria.social.service import OwnStream, Post, Service
from pria.store import accounts, sources
from pria.urls import clean_url, site_of

TIMELINE_PAGES = 3


def follow_own(context: Context, account: Account, service: Service, stream: OwnStream) -> int:
    """Returns how many of the list's new posts were kept."""
    store, kept = context.store, 0
    place = Place(**account.places[stream]) if stream in account.places else Place()
    paused = is_paused(context)
    if paused and not place.newest:
        return 0
    earlier_gaps = list(place.gaps)
    mark = partial(_mark, context)
    for posts in unread(place, partial(service.page, stream), mark):
        with store.transaction():
            if not accounts.exists(store, account.id):
                break
            if paused:
                # A like has no time of its own, so it is passed over now or never.
                place.gaps = earlier_gaps
            elif posts:
                found = [_visit(post, stream) for post in posts]
                where = account.location
                kept += intake.record_visits(context, found, "account", where, account.name).kept
            accounts.set_place(
                store, account.id, stream, {"newest": place.newest, "gaps": place.gaps}
            )
        if paused:
            break
    return kept


def follow_timeline(context: Context, account: Account, service: Service) -> int:
    """Returns how many links are new."""
    entries: dict[str, Entry] = {}
    cursor = None
    for _ in range(TIMELINE_PAGES):
        posts, cursor = service.page("timeline", cursor)
        for entry in filter(None, map(_entry, posts)):
            entries.setdefault(entry.key, entry)
        if not cursor:
            break
    with context.store.transaction():
        if not accounts.exists(context.store, account.id):
            return 0
        return store_entries(context, account.location, list(entries.values()))


def forget_account(context: Context, account: Account) -> None:
    """Pages that another source also has stay."""
    if (source_id := sources.id_at(context.store, account.location)) is not None:
        deleting.remove_source(context, source_id)


def _mark(context: Context, post: Post) -> str:
    """A post's id is its address, which must not outlive forgetting it."""
    return context.store.keyed_hash("post", post.id).hex()[:16]


def _visit(post: Post, signal: Signal) -> Visit:
    url = own_address(clean_url(post.link)) or post.url
    title = post.link_title or post.words
    # The history judges a bookmark by its address, and a bare post's says nothing.
    signal = "like" if signal == "bookmark" and url == post.url else signal
    return Visit(url, title, post.at, description=post.link_summary, signal=signal)


def _entry(post: Post) -> Entry | None:
    url, title = own_address(clean_url(post.link)), tidy(post.link_title or post.words)
    if not (url and title):
        return None
    return Entry(title, url, tidy(post.link_summary, MAX_SUMMARY), post.at, source=site_of(url))
