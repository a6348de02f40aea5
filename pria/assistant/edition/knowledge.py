"""What the reader knows of each story: from a screen, a mark, or a page read in a browser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pria.model.edition import PageRead
from pria.model.marks import Mark, Sighting
from pria.model.stories import Story
from pria.store import cards, marks, seen
from pria.store.database import Store

# A shorter headline, such as "Morning briefing", can head many different stories.
_TELLING_WORDS = 5


class Knowledge(NamedTuple):
    mark: Mark | None
    seen: bool
    read: bool
    known: bool
    """Whether they know the story as it now stands."""
    update: bool
    """Whether they knew it before the last thing happened."""
    previously: str | None


class _Encounter(NamedTuple):
    title: str | None
    is_current: bool


def knowledge_of(store: Store, stories: Sequence[Story]) -> list[Knowledge]:
    ids, names = [story.id for story in stories], [_names(story) for story in stories]
    marked, sighted = marks.of_stories(store, ids), seen.of_stories(store, ids)
    pages = cards.pages_read(
        store,
        (key for story in stories for key in story.keys),
        (title for story in stories for title in _telling(story)),
    )
    return [
        _knowledge(
            store,
            story,
            marked.get(story.id),
            sighted.get(story.id, []),
            [page for page in pages if page.key in own or page.title.lower() in own],
        )
        for story, own in zip(stories, names, strict=True)
    ]


def _knowledge(
    store: Store, story: Story, mark: Mark | None, sightings: list[Sighting], pages: list[PageRead]
) -> Knowledge:
    titles = {article.id: article.title for article in story.articles}
    on_screen = [
        _Encounter(titles.get(each.article_id or 0), _is_current(story, each.version))
        for each in sightings
    ]
    liked = mark is not None and mark.verdict == "like"
    # A like puts its own page into the history, which does not mean that it was read.
    visited = (
        [] if liked else [_Encounter(page.title, _read_since(store, story, page)) for page in pages]
    )
    marked = []
    if mark and (mark.opened or liked):
        marked.append(_Encounter(mark.title, _is_current(story, mark.version)))
    encounters = [*on_screen, *visited, *marked]
    before = [each.title for each in encounters if not each.is_current]
    named = before if all(page.quotable for page in pages) else []
    opened = marked if mark and mark.opened else []
    return Knowledge(
        mark,
        seen=any(each.is_current for each in on_screen),
        read=any(each.is_current for each in (*visited, *opened)),
        known=any(each.is_current for each in encounters),
        update=bool(before),
        previously=next((t for t in reversed(named) if t and t != story.title), None),
    )


def _is_current(story: Story, version: int) -> bool:
    """An imported mark has no version, and covers all that there is."""
    return story.facts.developed_at is None or not 0 < version < story.facts.development


def _read_since(store: Store, story: Story, page: PageRead) -> bool:
    """Whether a page tells of the latest development. It may have been read before PrIA had it."""
    if (developed_at := story.facts.developed_at) is None or page.title == story.title:
        return True
    since = cards.articles_since(store, story.id, story.facts.development)
    if len(since) == len(story.articles):  # All came in one round, so their dates must tell.
        since = {each.id for each in story.articles if each.published >= developed_at} or since
    before = max((each.first_seen for each in story.articles if each.id not in since), default=None)
    for article in story.articles:
        if article.id in since and page.title == article.title:
            return True
        if article.id in since and page.key == article.key:
            # An old article may have been given a new headline since it was read.
            is_new = before is not None and article.first_seen >= before
            return is_new or page.last_read >= developed_at
    return False


def _names(story: Story) -> set[str]:
    """Google News hides addresses, so a story is also known by its headlines."""
    return {*story.keys, *(title.lower() for title in _telling(story))}


def _telling(story: Story) -> Iterator[str]:
    return (title for title in story.titles if len(title.split()) >= _TELLING_WORDS)
