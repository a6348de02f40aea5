"""Reads a newest-first list a few pages at a time, over many syncs, missing nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pria.social.service import Page, Post

PAGES_PER_SYNC = 10


@dataclass
class Place:
    """How far a list has been read. It is true after every page, so a sync may stop anywhere."""

    newest: list[str] = field(default_factory=list)
    """Marks of a whole page of posts: any one of them may be unliked or deleted later."""
    gaps: list[tuple[str, list[str]]] = field(default_factory=list)
    """Stretches still to read: a cursor, and the marks at which the stretch ends."""


def unread(
    place: Place, page_at: Callable[[str | None], Page], mark: Callable[[Post], str]
) -> Iterator[list[Post]]:
    """The new posts of each page, newest first, with `place` already moved past them."""
    for number in range(PAGES_PER_SYNC):
        if number and not place.gaps:
            return
        cursor, ends = place.gaps[0] if number else (None, place.newest)
        page = page_at(cursor)
        marks = [mark(post) for post in page.posts]
        new = page.posts[: next((n for n, name in enumerate(marks) if name in ends), None)]
        if number:
            del place.gaps[0]
        else:
            place.newest = marks or ends
        if page.cursor and page.cursor != cursor and len(new) == len(page.posts):
            place.gaps.insert(0, (page.cursor, ends))
        yield new
