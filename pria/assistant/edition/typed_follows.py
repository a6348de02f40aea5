"""What the user means by the words after `pria follow` and `pria unfollow`."""

from pria.assistant.context import Context
from pria.assistant.edition import follows
from pria.assistant.edition.lookup import feed_id_of, is_id, stories_at, story_id_of
from pria.assistant.edition.mentions import mentions_of
from pria.assistant.edition.mutes import site_in
from pria.errors import NotFoundError
from pria.model.cards import FollowKind
from pria.model.edition import StoredFollow
from pria.news.phrases import folded, phrase
from pria.store import follows as stored
from pria.store import pool


def follows_meant(context: Context, typed: str, kind: FollowKind | None) -> tuple[FollowKind, str]:
    """An address that is neither a known feed's nor a story's is first added as a feed."""
    if kind == "phrase" or (not kind and _is_in_the_news(context, typed)):
        return "phrase", typed
    if kind == "thread":
        return kind, str(story_id_of(context, typed))
    meant = _meant(context, typed)
    is_address = "://" in typed or ("/" in typed and site_in(typed))
    if meant[0] == "feed" or not (kind or (meant[0] == "phrase" and is_address)):
        return meant
    from pria.assistant.news.feeds import add_feed_url

    added = add_feed_url(context, typed)
    for address in (typed, *added.added, *added.already):
        if feed_id := feed_id_of(context, address):
            return "feed", str(feed_id)
    raise NotFoundError("That feed has not been fetched yet. Run `pria refresh` first.")


def follows_named(context: Context, typed: str) -> list[StoredFollow]:
    store = context.store
    titled = [each for each in stored.listed(store) if folded(each.title) == folded(typed)]
    if titled:
        return titled
    if not (found := follows.find(store, *_meant(context, typed))):
        raise NotFoundError(f"You do not follow {typed}. `pria follow` lists what you do.")
    return [found]


def _is_in_the_news(context: Context, typed: str) -> bool:
    """Whether a feed's title, such as NASA, is also a name in other feeds' headlines."""
    if not (feed_id := feed_id_of(context, typed)) or site_in(typed):
        return False
    own = set(pool.of_feeds(context.store, [feed_id]))
    others = (each for each in mentions_of(context.store, typed) if each.story_id not in own)
    return any(phrase(typed).found_in(each.title) for each in others)


def _meant(context: Context, typed: str) -> tuple[FollowKind, str]:
    if is_id(typed):
        return "thread", typed
    if feed_id := feed_id_of(context, typed):
        return "feed", str(feed_id)
    if found := stories_at(context, typed):
        return "thread", str(found[0])
    return "phrase", typed
