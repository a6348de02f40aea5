"""What the user means by the words after `pria follow` and `pria unfollow`."""

from pria.assistant.context import Context
from pria.assistant.edition import follows
from pria.assistant.edition.lookup import feed_id_of, is_id, stories_at, story_id_of
from pria.errors import NotFoundError
from pria.model.cards import FollowKind
from pria.model.edition import StoredFollow
from pria.news.phrases import folded
from pria.store import follows as stored


def follows_meant(context: Context, typed: str, kind: FollowKind | None) -> tuple[FollowKind, str]:
    """An address that is neither a known feed's nor a story's is first added as a feed."""
    meant = _meant(context, typed)
    if kind == "phrase":
        return kind, typed
    if kind == "thread":
        return kind, str(story_id_of(context, typed))
    if meant[0] == "feed" or not (kind or (meant[0] == "phrase" and "://" in typed)):
        return meant
    from pria.assistant.news.feeds import add_feed_url

    added = add_feed_url(context, typed)
    for address in (typed, *added.added, *added.already):
        if feed_id := feed_id_of(context, address):
            return "feed", str(feed_id)
    raise NotFoundError("No feed was found there.")


def follows_named(context: Context, typed: str) -> list[StoredFollow]:
    store = context.store
    titled = [each for each in stored.listed(store) if folded(each.title) == folded(typed)]
    if titled:
        return titled
    if not (found := follows.find(store, *_meant(context, typed))):
        raise NotFoundError(f"You do not follow {typed}. `pria follow` lists what you do.")
    return [found]


def _meant(context: Context, typed: str) -> tuple[FollowKind, str]:
    if is_id(typed):
        return "thread", typed
    if feed_id := feed_id_of(context, typed):
        return "feed", str(feed_id)
    if found := stories_at(context, typed):
        return "thread", str(found[0])
    return "phrase", typed
