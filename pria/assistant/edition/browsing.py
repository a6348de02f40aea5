"""All the current news: by subject, by feed, by its words, and by thread."""

from collections import defaultdict
from datetime import datetime
from itertools import islice

from pria.assistant.context import Context
from pria.assistant.edition import follows
from pria.assistant.edition.cards import Deck, suited_first
from pria.assistant.edition.lookup import no_such_feed
from pria.assistant.edition.mentions import mentions_of
from pria.errors import LimitError, NotFoundError
from pria.model.browsing import Day, FeedInPool, ListedFeed, News, Subject, Timeline
from pria.model.cards import Card
from pria.news.phrases import folded, phrase, words_of
from pria.store import article_words, pool, stories
from pria.store.database import Store

NO_SUBJECT = "Your feeds"
MAX_QUERY = 500

_LONGEST_TIMELINE = 300


def news(
    context: Context,
    text: str = "",
    subject: str | None = None,
    feed_id: int | None = None,
    limit: int = 50,
    offset: int = 0,
) -> News:
    """By fit to the `text`, or else a feed newest first, or else by coverage and recency."""
    store, text = context.store, " ".join(text.split())
    if len(text) > MAX_QUERY:
        raise LimitError(f"A search can have at most {MAX_QUERY} characters.")
    with store.snapshot():
        ids = _browsed(context, subject, feed_id)
        if text:
            among = None if ids is None else set(ids)
            ids = [each for each in _searched(context, text) if among is None or each in among]
        elif feed_id is None:
            ids = pool.weightiest(store, pool.present(store, context.now()), ids)
        dealt = Deck(context).deal(ids or (), feed_id)
        shown = dealt if text or feed_id is not None else suited_first(dealt)
        found = [each.card for each in islice(shown, offset + limit + 1)]
    is_all = len(found) <= offset + limit
    return News(cards=found[offset:][:limit], total=len(found if is_all else ids or ()))


def subjects(context: Context) -> list[Subject]:
    store = context.store
    with store.snapshot():
        followed = follows.followed_feeds(store)
        return [
            Subject(
                name=name,
                stories=len(pool.of_feeds(store, (feed.id for feed in feeds))),
                feeds=[_listed(feed, str(feed.id) in followed) for feed in feeds],
            )
            for name, feeds in _by_subject(store).items()
        ]


def card_of(context: Context, story_id: int) -> Card:
    with context.store.snapshot():
        if not (dealt := Deck(context).one(story_id)):
            raise _out_of_sight(story_id)
    return dealt.card


def timeline(context: Context, story_id: int) -> Timeline:
    """The thread of a story, by the day on which each of its stories broke."""
    store = context.store
    with store.snapshot():
        thread_id = stories.thread_of(store, story_id)
        members = [] if thread_id is None else stories.in_thread(store, thread_id)
        members.sort(key=lambda facts: -facts.outlets)
        deck = Deck(context)
        # A followed feed can put a story in another language into the edition.
        any_language = bool((own := deck.one(story_id)) and own.lead.is_foreign)
        dealt = deck.deal(facts.story_id for facts in members)
        readable = (each for each in dealt if any_language or not each.lead.is_foreign)
        shown = list(islice(readable, _LONGEST_TIMELINE))
        if not shown:
            raise _out_of_sight(story_id)
        followed = thread_id in follows.followed_threads(store)
    days: dict[str, list[Card]] = defaultdict(list)
    for each in shown:
        broke = datetime.fromtimestamp(each.story.published).astimezone()
        days[broke.date().isoformat()].append(each.card)
    first = shown[0].card
    return Timeline(
        id=str(story_id),
        title=(first["thread"] or first)["title"],
        followed=followed,
        days=[Day(day=day, cards=days[day]) for day in sorted(days, reverse=True)],
    )


def _out_of_sight(story_id: int) -> NotFoundError:
    return NotFoundError(f"Story {story_id} is muted, or has left the news.")


def _browsed(context: Context, subject: str | None, feed_id: int | None) -> list[int] | None:
    """None stands for the whole pool."""
    store = context.store
    if feed_id is not None:
        if all(feed.id != feed_id for feed in pool.feeds_in_pool(store)):
            raise no_such_feed(feed_id)
        return list(dict.fromkeys(post.story_id for post in pool.posts(store, feed_id)))
    if subject is None:
        return None
    known = _by_subject(store)
    for name, feeds in known.items():
        if folded(name) == folded(subject):
            return pool.of_feeds(store, (feed.id for feed in feeds))
    raise NotFoundError(f"There is no subject {subject}. These have feeds: {', '.join(known)}.")


def _searched(context: Context, text: str) -> list[int]:
    store = context.store
    if clues := phrase(text).clues():
        return article_words.matching(store, words_of(text), clues)
    found = [{each.story_id for each in mentions_of(store, word)} for word in text.split()]
    return pool.weightiest(store, pool.present(store, context.now()), set.intersection(*found))


def _by_subject(store: Store) -> dict[str, list[FeedInPool]]:
    feeds: dict[str, list[FeedInPool]] = defaultdict(list)
    for feed in pool.feeds_in_pool(store):
        feeds[feed.subject or NO_SUBJECT].append(feed)
    return {name: feeds[name] for name in sorted(feeds, key=lambda n: (n != NO_SUBJECT, n))}


def _listed(feed: FeedInPool, followed: bool) -> ListedFeed:
    return ListedFeed(id=str(feed.id), title=feed.title, stories=feed.stories, followed=followed)
