"""What each section of an edition may choose from, best first."""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest

from pria.assistant.edition import follows, sittings
from pria.assistant.edition.cards import Dealt, Deck
from pria.assistant.edition.main_events import MAIN_EVENTS, event_ids
from pria.clock import DAY, HOUR
from pria.model.cards import Section
from pria.model.edition import Slot, StoredFollow
from pria.ranking.sections import TOP, Offers
from pria.store import cards, pool, seen, stories
from pria.store import follows as stored_follows

LONGEST_AWAY = 7 * DAY

_SAME_DAY = 6 * HOUR
_FOLLOWED_FOR = 3 * DAY


def offers(deck: Deck, away: float) -> Offers:
    followed = stored_follows.listed(deck.store)
    horizon = min(max(away, DAY), LONGEST_AWAY)
    return Offers(
        _main_events(deck, horizon) if deck.terms["top"] else (),
        _in_turn(_posts(deck, each) for each in followed if each.kind == "feed"),
        _in_turn(_news_of(deck, each, horizon) for each in followed if each.kind != "feed"),
        _picks(deck),
    )


def _main_events(deck: Deck, horizon: float) -> Iterator[Slot]:
    """Soon after catching up, what was passed over then does not rise to the top."""
    caught_up = sittings.CAUGHT_UP.get(deck.store)
    is_soon = 0 <= deck.context.now() - caught_up["at"] < _SAME_DAY
    ids = event_ids(deck.context, horizon)
    leaders = ids[:TOP]
    for dealt in islice((each for each in deck.deal(ids) if each.suits), MAIN_EVENTS):
        facts = dealt.story.facts
        passed_over = is_soon and facts.development <= caught_up["version"]
        if dealt.is_news and (facts.story_id in leaders or not passed_over):
            yield _slot(dealt, "top", f"Carried by {facts.outlets} outlets")


def _posts(deck: Deck, feed: StoredFollow) -> Iterator[Slot]:
    """A post shows even when it joins a story that was seen before it came."""
    feed_id = int(feed.value)
    posts = pool.posts(deck.store, feed_id, follows.BACK_CATALOGUE)
    came = {post.story_id: post.first_seen for post in reversed(posts)}
    sighted = seen.of_stories(deck.store, came)
    for dealt in deck.deal(dict.fromkeys(post.story_id for post in posts), feed_id):
        card, sightings = dealt.card, sighted.get(dealt.story.id, [])
        came_later = bool(sightings) and all(
            each.version < card["version"] and each.at < came[each.story_id] for each in sightings
        )
        if dealt.is_news or (came_later and not (card["read"] or card["verdict"])):
            yield _slot(dealt, "following", f"You follow {feed.title}")._replace(feed_id=feed_id)


def _news_of(deck: Deck, followed: StoredFollow, horizon: float) -> Iterator[Slot]:
    store = deck.store
    present = pool.present(store, deck.context.now())
    recent = [
        story_id
        for story_id, facts in stories.facts(store, follows.stories_of(store, followed)).items()
        if facts.development > followed.caught_up
        and present - facts.latest < max(horizon, _FOLLOWED_FOR)
    ]
    for dealt in deck.deal(pool.weightiest(store, present, recent)):
        if dealt.is_news and dealt.suits:
            yield _slot(dealt, "following", f"You follow {followed.title}")


def _picks(deck: Deck) -> Iterator[Slot]:
    ids = [place.story_id for place in cards.order(deck.store) if place.is_pick]
    since, facts = sittings.CAUGHT_UP.get(deck.store)["version"], stories.facts(deck.store, ids)
    for dealt in deck.deal(
        each for each in ids if each in facts and facts[each].development > since
    ):
        if dealt.is_news and dealt.suits:
            yield _slot(dealt, "picks")


def _in_turn(sources: Iterable[Iterator[Slot]]) -> Iterator[Slot]:
    """One from each, so that a busy follow does not crowd out a quiet one."""
    return (slot for turn in zip_longest(*sources) for slot in turn if slot)


def _slot(dealt: Dealt, section: Section, why: str = "") -> Slot:
    return Slot(dealt.story.id, dealt.story.facts.thread_id, section, why)
