"""The story or feed that the user means by what they typed."""

from itertools import chain

from pria.assistant.context import Context
from pria.errors import NotFoundError
from pria.news.phrases import folded
from pria.store import cards, feeds, marks, stories
from pria.urls import typed_url, url_key


def story_id_of(context: Context, typed: str) -> int:
    if is_id(typed):
        return stories.current_id(context.store, int(typed))
    if found := stories_at(context, typed):
        return found[0]
    raise NotFoundError(f"{typed} is not in the news. `pria today` shows each story's id.")


def stories_at(context: Context, typed: str) -> list[int]:
    keys = [url_key(url)] if (url := typed_url(typed)) else []
    return [*cards.named(context.store, keys), *marks.stories_at(context.store, keys).values()]


def marked_title(context: Context, story_id: int) -> str | None:
    return mark.title if (mark := marks.find(context.store, story_id)) else None


def feed_id_of(context: Context, typed: str) -> int | None:
    """By its address or its title."""
    current = {
        feed.id: feed for feed in feeds.by_url(context.store).values() if feed.origin != "removed"
    }
    key = url_key(url) if (url := typed_url(typed)) else None
    at_address = (
        feed.id for feed in current.values() if typed == feed.url or url_key(feed.url) == key
    )
    titled = (feed.id for feed in current.values() if folded(feed.title) == folded(typed))
    return next(chain(at_address, titled), None)


def no_such_story(named: int | str) -> NotFoundError:
    return NotFoundError(f"There is no story {named}. `pria today` shows each story's id.")


def no_such_feed(named: int | str) -> NotFoundError:
    return NotFoundError(f"There is no feed {named}. `pria feeds list` shows them.")


def is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 16
