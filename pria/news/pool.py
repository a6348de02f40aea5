"""Brings the stored articles of one feed into line with its latest poll."""

import json
from collections.abc import Iterable
from dataclasses import replace

from pria.model.articles import Content
from pria.news.entry import Entry, key_of
from pria.news.feed_texts import keep_feed_texts
from pria.news.identity import keyed, recognise
from pria.news.links import is_redirect, own_address
from pria.store import articles, expiry, revisions
from pria.store.database import Store
from pria.store.forgotten import FOR_GOOD, Forgotten
from pria.urls import site_of


def absorb(store: Store, feed_id: int, source: str, entries: Iterable[Entry], now: float) -> int:
    """Returns how many articles are new. Call it inside a transaction."""
    known = articles.of_feed(store, feed_id)
    listed = keyed(_unforgotten(store, map(_unwrapped, entries)), known)
    matches = recognise(listed, known)
    expired = _expired(store, feed_id, {k: e for k, e in listed.items() if k not in matches}, now)
    new, edited, positions = [], [], {}
    for position, (key, entry) in enumerate(listed.items()):
        if match := matches.get(key):
            positions[match.id] = position
            if (content := _content(key, entry, source)) != match.content:
                edited.append((match.id, content))
        elif key not in expired:
            new.append((position, _content(key, entry, source)))
    new_ids = articles.add(store, feed_id, new, now)
    articles.rewrite(store, edited)
    articles.add_former_keys(
        store, [(old.content.key, old.id) for key, old in matches.items() if key != old.content.key]
    )
    moved = [old.id for old in known if old.position != positions.get(old.id)]
    articles.move(store, [(positions.get(article_id), article_id) for article_id in moved])
    if new or edited:
        revisions.bump(store, "news")
    written = [*zip(new_ids, (content for _, content in new), strict=True), *edited]
    keep_feed_texts(store, {id: listed[content.key].content for id, content in written})
    return len(new)


def _unwrapped(entry: Entry) -> Entry:
    """Entries also come from timelines, where people share redirects too."""
    if entry.url and is_redirect(entry.url):
        url, home = own_address(entry.url), own_address(entry.home)
        return replace(entry, url=url, home=home, via_google=entry.url)
    return entry


def _unforgotten(store: Store, entries: Iterable[Entry]) -> Iterable[Entry]:
    forgotten = Forgotten(store)
    for entry in entries:
        if forgotten.page_until(entry.key) == FOR_GOOD:
            continue
        related = tuple(
            headline
            for headline in entry.related
            if not headline.url or forgotten.page_until(key_of(headline.url, None)) != FOR_GOOD
        )
        yield entry if related == entry.related else replace(entry, related=related)


def _expired(store: Store, feed_id: int, strangers: dict[str, Entry], now: float) -> set[str]:
    """The keys of entries that have had their time in the pool, and are still in the feed."""
    if not (retired := expiry.retired(store, feed_id)):
        return set()
    found = {
        key: retired.intersection(expiry.hashes(store, key, entry.title, entry.published))
        for key, entry in strangers.items()
    }
    expiry.note_listed(store, feed_id, set().union(*found.values()), now)
    return {key for key, hashes in found.items() if hashes}


def _content(key: str, entry: Entry, source: str) -> Content:
    related = [[*each, key_of(each.url, each.via_google)] for each in entry.related]
    site = site_of(entry.url or entry.home or "")
    return Content(
        key=key,
        guid=entry.guid,
        title=entry.title,
        summary=entry.summary,
        url=entry.url,
        via_google=entry.via_google,
        source=entry.source or source or site,
        home=entry.home,
        site=site,
        related=json.dumps(related, ensure_ascii=False) if related else None,
        stated=entry.published,
        picture=entry.picture,
        discussion=entry.discussion,
    )
