"""Following names, phrases, threads and feeds, and finding their news."""

from collections import Counter

from pria.assistant.context import Context
from pria.assistant.edition.lookup import is_id, no_such_feed, no_such_story
from pria.assistant.edition.mentions import mentions_of
from pria.assistant.news.stories import stories_by_id
from pria.errors import InputError, LimitError
from pria.model.cards import CountedFollow, Follow, FollowKind
from pria.model.edition import StoredFollow
from pria.news.phrases import folded, phrase
from pria.store import feeds, follows, pool, stories
from pria.store.database import Store
from pria.urls import site_of

MAX_FOLLOWS = 200
# So many of a feed's old posts are shown when it is first followed.
BACK_CATALOGUE = 3

_NEWEST_MENTIONS = 1000
# Of a story's articles, which must have the phrase if its own headline does not.
_SHARE = 0.25


def follow(context: Context, kind: FollowKind, value: str, alert: bool = False) -> None:
    store = context.store
    if known := find(store, kind, value):
        value, title = known.value, known.title
    elif len(follows.listed(store)) >= MAX_FOLLOWS:
        raise LimitError(f"There are already {MAX_FOLLOWS} follows. Remove some first.")
    else:
        title = _title(context, kind, value)
    follows.add(store, kind, value, title, alert, stories.current_version(store))
    if kind == "phrase":
        _look_for(store, value)


def unfollow(context: Context, kind: FollowKind, value: str) -> None:
    # Two followed threads can have become one.
    while known := find(context.store, kind, value):
        follows.remove(context.store, kind, known.value)


def find(store: Store, kind: FollowKind, value: str) -> StoredFollow | None:
    """The follow that means the same, however it was named."""
    wanted = identity(store, kind, value)
    same_kind = (each for each in follows.listed(store) if each.kind == kind)
    return next((each for each in same_kind if identity(store, kind, each.value) == wanted), None)


def identity(store: Store, kind: FollowKind, value: str) -> str:
    if kind == "thread" and is_id(value):
        return str(_thread_of(store, value) or value)
    return folded(value)


def listed(context: Context) -> list[Follow]:
    return [_shown(each) for each in follows.listed(context.store)]


def counted_follows(context: Context) -> list[CountedFollow]:
    store = context.store
    with store.snapshot():
        return [
            {**_shown(each), "stories": len(stories_of(store, each))}
            for each in follows.listed(store)
        ]


def followed_threads(store: Store) -> set[int | None]:
    return {
        _thread_of(store, each.value) for each in follows.listed(store) if each.kind == "thread"
    }


def followed_feeds(store: Store) -> set[str]:
    return {each.value for each in follows.listed(store) if each.kind == "feed"}


def stories_of(store: Store, followed: StoredFollow) -> list[int]:
    if followed.kind == "phrase":
        return [*followed.headlined, *followed.mentioned]
    if followed.kind == "feed":
        posts = pool.posts(store, int(followed.value), BACK_CATALOGUE)
        return list(dict.fromkeys(post.story_id for post in posts))
    thread_id = _thread_of(store, followed.value)
    return [each.story_id for each in stories.in_thread(store, thread_id)] if thread_id else []


def look_for_phrases(store: Store) -> None:
    """Once for each ranking, so that showing the edition searches nothing."""
    for followed in follows.listed(store):
        if followed.kind == "phrase":
            _look_for(store, followed.value)


def exported(context: Context) -> list[Follow]:
    """A feed goes by its address, which means the same in another store."""
    return [
        {**_shown(each), "value": each.feed_url or each.value}
        for each in follows.listed(context.store)
    ]


def adopt(context: Context, record: Follow) -> None:
    """From an export. A thread that this store does not have is followed by its first name."""
    store, kind, value = context.store, record["kind"], record["value"]
    if kind == "feed":
        if not (feed := feeds.by_url(store).get(value)):
            return
        value = str(feed.id)
    elif kind == "thread" and not (
        (known := find(store, kind, value)) and known.title == record["title"]
    ):
        kind, value = "phrase", record["title"].partition(" · ")[0]
    follow(context, kind, value, record["alert"])


def _look_for(store: Store, typed: str) -> None:
    """One mention among a story's many articles does not make it news of a name."""
    found, wanted = mentions_of(store, typed, _NEWEST_MENTIONS), phrase(typed)
    mentions = Counter(each.story_id for each in found)
    headlined = [each for each in found if wanted.found_in(each.title)]
    sizes = pool.sizes(store, mentions)
    about = {each for each, count in mentions.items() if count >= _SHARE * sizes[each]}
    about.update(each.story_id for each in headlined if each.is_lead)
    in_headlines = about.intersection(each.story_id for each in headlined)
    follows.note_found(store, typed, sorted(in_headlines), sorted(about - in_headlines))


def _title(context: Context, kind: FollowKind, value: str) -> str:
    store = context.store
    if kind == "phrase":
        return value
    if not is_id(value):
        raise InputError(f"A {kind} is followed by its id.")
    if kind == "feed":
        if not (feed := feeds.get(store, int(value))) or feed.origin == "removed":
            raise no_such_feed(value)
        return feed.title or site_of(feed.url)
    if not (found := stories_by_id(context, [int(value)])):
        raise no_such_story(value)
    thread = stories.threads(store, [found[0].facts.thread_id]).get(found[0].facts.thread_id)
    return thread.title if thread and thread.stories > 1 else found[0].title


def _thread_of(store: Store, story_id: str) -> int | None:
    return stories.thread_of(store, int(story_id))


def _shown(stored: StoredFollow) -> Follow:
    return Follow(kind=stored.kind, value=stored.value, title=stored.title, alert=stored.alert)
