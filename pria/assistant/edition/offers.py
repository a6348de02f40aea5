"""What each section of an edition may choose from, best first."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pria.assistant.edition import follows, sittings
from pria.assistant.edition.cards import Dealt, Deck
from pria.assistant.edition.main_events import MAIN_EVENTS, weightiest
from pria.clock import DAY, HOUR
from pria.model.cards import Section
from pria.model.edition import Slot, StoredFollow
from pria.ranking.sections import TOP, Offers
from pria.store import cards, pool, seen
from pria.store import follows as stored_follows

LONGEST_AWAY = 7 * DAY

_SAME_DAY = 6 * HOUR
_FOLLOWED_FOR = 3 * DAY
_UPDATES = 3


def offers(deck: Deck, away: float) -> Offers:
    followed = stored_follows.listed(deck.store)
    horizon = min(max(away, DAY), LONGEST_AWAY)
    return Offers(
        _main_events(deck, horizon) if deck.context.settings.edition.top else (),
        _in_turn(_posts(deck, each) for each in followed if each.kind == "feed"),
        _followed(deck, [each for each in followed if each.kind != "feed"], horizon),
        chain(islice(_updates(deck), _UPDATES), _picks(deck)),
    )


def _main_events(deck: Deck, horizon: float) -> Iterator[Slot]:
    """Soon after catching up, what was passed over needs news, or if weighty more coverage."""
    caught_up = sittings.CAUGHT_UP.get(deck.store)
    is_soon = abs(deck.context.now() - caught_up["at"]) < _SAME_DAY
    place, threads = 0, set()
    for facts in weightiest(deck.context, horizon):
        if place == MAIN_EVENTS:
            return
        moved = facts.version if place < TOP else facts.development
        passed_over = is_soon and moved <= caught_up["version"]
        dealt = None if passed_over or facts.thread_id in threads else deck.one(facts.story_id)
        place += not dealt or dealt.suits
        if dealt and dealt.suits and dealt.is_news:
            threads.add(facts.thread_id)
            yield _slot(dealt, "top", f"Carried by {facts.outlets} outlets")


def _posts(deck: Deck, feed: StoredFollow) -> Iterator[Slot]:
    """A post shows even when it joins a story that was seen before it came."""
    store, feed_id = deck.store, int(feed.value)
    posts = pool.posts(store, feed_id, follows.BACK_CATALOGUE)
    sighted = seen.of_stories(store, (post.story_id for post in posts))
    unseen = dict.fromkeys(
        post.story_id
        for post in posts
        if all(
            s.version < post.round and s.at <= post.first_seen
            for s in sighted.get(post.story_id, [])
        )
    )
    for dealt in deck.deal(unseen, feed_id, at_first=2):
        if dealt.is_unread:
            yield _slot(dealt, "following", f"You follow {feed.title}")._replace(feed_id=feed_id)


def _followed(deck: Deck, followed: list[StoredFollow], horizon: float) -> Iterator[Slot]:
    """Follows take turns, from the one with the weightiest news. Headlines go before mentions."""
    if not followed:
        return
    store, found = deck.store, [set(follows.stories_of(deck.store, each)) for each in followed]
    present = pool.present(store, deck.context.now())
    since = present - max(horizon, _FOLLOWED_FOR)
    developments = pool.developments(store, set().union(*found), since)
    order = pool.weightiest(store, present, developments)
    place = {story_id: n for n, story_id in enumerate(order)}
    queues = []
    for each, ids in zip(followed, found, strict=True):
        if new := [n for n in ids & place.keys() if developments[n] > each.caught_up]:
            new.sort(key=place.__getitem__)
            new.sort(key=set(each.mentioned).__contains__)
            queues.append((new, each.title))
    queues.sort(key=lambda queue: place[queue[0][0]])
    yield from _in_turn(_news_of(deck, *queue) for queue in queues)


def _news_of(deck: Deck, story_ids: list[int], title: str) -> Iterator[Slot]:
    for dealt in deck.deal(story_ids, at_first=2):
        if dealt.is_news and dealt.suits:
            yield _slot(dealt, "following", f"You follow {title}")


def _updates(deck: Deck) -> Iterator[Slot]:
    """Whoever chose to read a story wants to know how it went on, whatever its score."""
    for dealt in deck.deal(cards.REVISITED.get(deck.store), at_first=_UPDATES):
        if dealt.card["update"] and dealt.is_news and dealt.suits:
            yield _slot(dealt, "picks", "There is news in this story")


def _picks(deck: Deck) -> Iterator[Slot]:
    ids = [place.story_id for place in deck.order if place.is_pick]
    since, developments = sittings.CAUGHT_UP.get(deck.store), pool.developments(deck.store, ids)
    for dealt in deck.deal(each for each in ids if developments.get(each, -1) > since["version"]):
        if dealt.is_news and dealt.suits:
            yield _slot(dealt, "picks")


def _in_turn(sources: Iterable[Iterator[Slot]]) -> Iterator[Slot]:
    """One from each, so that a busy follow does not crowd out a quiet one."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        if slot := next(source, None):
            yield slot
            waiting.append(source)


def _slot(dealt: Dealt, section: Section, why: str = "") -> Slot:
    return Slot(dealt.story.id, dealt.story.facts.thread_id, section, why)
