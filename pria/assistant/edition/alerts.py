"""A desktop notification when there is news of something followed with an alert."""

from pria.assistant.context import Context
from pria.assistant.edition import desktop, follows
from pria.assistant.edition.cards import Deck
from pria.assistant.wording import counted
from pria.clock import DAY
from pria.model.edition import StoredFollow
from pria.store import follows as stored_follows
from pria.store import stories
from pria.store.state import State

ALERTS_A_DAY = 3

_SENT = State[list[float]]("alerts_sent", [])


def send_alerts(context: Context) -> None:
    """It says only how many. A locked screen may show it, and the system keeps it in the clear."""
    store, now = context.store, context.now()
    alerting = [each for each in stored_follows.listed(store) if each.alert]
    sent = [at for at in _SENT.get(store) if abs(now - at) < DAY]
    if not alerting or len(sent) >= ALERTS_A_DAY:
        return
    with store.snapshot():
        deck, version = Deck(context), stories.current_version(store)
        news = {story_id for each in alerting for story_id in _news_of(deck, each)}
    if news:
        if not desktop.notify(f"{counted(len(news), 'new story', 'new stories')} that you follow"):
            return
        _SENT.put(store, [*sent, now])
    stored_follows.note_alerted(store, version)


def _news_of(deck: Deck, followed: StoredFollow) -> list[int]:
    facts = stories.facts(deck.store, follows.stories_of(deck.store, followed))
    new = [story_id for story_id, each in facts.items() if each.development > followed.alerted]
    return [
        dealt.story.id
        for dealt in deck.deal(new)
        if dealt.is_news and (dealt.suits or followed.kind == "feed")
    ]
