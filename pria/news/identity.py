"""Which entries of a poll are articles that the same feed has shown before."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from pria.model.articles import Content, Known
from pria.news.entry import Entry

_WORD = re.compile(r"\w+")
# The share of its words that a headline keeps when it is edited, not replaced.
_EDITED = 0.4


def keyed(entries: Iterable[Entry], known: Sequence[Known]) -> dict[str, Entry]:
    """Each entry once, in order. Different posts that link to one page get a key each."""
    by_link: dict[str, dict[str, Entry]] = defaultdict(dict)
    for link, entry in _with_links(list(entries), known):
        by_link[link].setdefault(entry.title, entry)
    return {
        key if len(posts) == 1 else f"{key}#{crc32(title.encode()):x}": entry
        for key, posts in by_link.items()
        for title, entry in posts.items()
    }


def _with_links(entries: list[Entry], known: Sequence[Known]) -> Iterator[tuple[str, Entry]]:
    """A fragment is part of the key if it is a route, or if the feed uses several on one page."""
    fragments: dict[str, set[str]] = defaultdict(set)
    keys = [entry.key for entry in entries]
    for key, entry in zip(keys, entries, strict=True):
        fragments[key].add(_fragment(entry.url))
    for each in known:
        if fragment := _fragment(each.content.url):
            fragments[each.content.key.partition("#")[0]].add(fragment)
    for key, entry in zip(keys, entries, strict=True):
        fragment = _fragment(entry.url)
        tells = fragment and (fragment[0] in "!/" or len(fragments[key]) > 1)
        yield f"{key}#{fragment}" if tells else key, entry


def _fragment(url: str | None) -> str:
    return (url or "").partition("#")[2]


def recognise(entries: dict[str, Entry], known: Sequence[Known]) -> dict[str, Known]:
    """By address; failing that, among articles that have left the feed, by guid or headline."""
    matches = {each.content.key: each for each in known if each.content.key in entries}
    missing = [each for each in known if each.content.key not in entries]
    by_guid = {each.content.guid: each for each in missing if each.content.guid}
    by_url = {each.content.url: each for each in missing if _fragment(each.content.url)}
    by_title = {(each.content.title, each.content.stated): each for each in missing}
    guid_uses = Counter(entry.guid for entry in entries.values())
    guid_uses.update(each.content.guid for each in known)
    taken = set()
    for key, entry in entries.items():
        if key in matches:
            continue
        # Once in this poll and once in the store: a guid that is shared says nothing.
        same_guid = by_guid.get(entry.guid) if guid_uses[entry.guid] == 2 else None
        same_title = by_title.get((entry.title, entry.published))
        if same_link := by_url.get(entry.url):
            article = same_link
        elif same_guid and _is_edit(entry, same_guid.content):
            article = same_guid
        elif same_title and _has_moved(entry, same_title.content):
            article = same_title
        else:
            continue
        if article.id not in taken:
            taken.add(article.id)
            matches[key] = article
    return matches


def _is_edit(entry: Entry, article: Content) -> bool:
    if entry.published and entry.published == article.stated:
        return True
    old, new = (set(_WORD.findall(title.lower())) for title in (article.title, entry.title))
    return len(old & new) >= _EDITED * len(old | new)


def _has_moved(entry: Entry, article: Content) -> bool:
    """With the headline and date equal, is it one post at a new address?"""
    if _fragment(article.url) not in ("", _fragment(entry.url)):
        return False
    if entry.key.partition("?")[0] == article.key.partition("?")[0].partition("#")[0]:
        return bool(entry.published) or entry.summary == article.summary
    return bool(entry.published) and entry.summary == article.summary
