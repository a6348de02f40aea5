"""The day's main events, from the public pool alone.

Pictures and text are fetched for these, so nothing here may look at a mark, a mute or the history.
"""

from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.leading import Taste, choose_lead
from pria.assistant.edition.mutes import Mutes
from pria.assistant.news.stories import stories_by_id
from pria.clock import DAY
from pria.model.stories import Story, StoryFacts
from pria.store import stories

# Enough that five are left for a reader who has seen yesterday's, or has muted some.
MAIN_EVENTS = 15

_PER_THREAD = 3


class MainArticle(NamedTuple):
    story_id: int
    article_id: int
    url: str


MainEvent = tuple[Story, MainArticle | None]


def weightiest(context: Context, horizon: float = DAY) -> list[StoryFacts]:
    """Twice as many as are needed, since filler and other languages are still among them."""
    return stories.main_events(context.store, context.now(), horizon, 2 * MAIN_EVENTS, _PER_THREAD)


def main_events(context: Context) -> list[MainEvent]:
    """Each with the article that leads its card, if any has an address of its own."""
    settings, store = context.settings, context.store
    if not settings.edition.top:
        return []
    found = stories_by_id(context, [each.story_id for each in weightiest(context)])
    taste = Taste(store, settings.feeds.languages, filler_read=[], mutes=Mutes([]))
    events = []
    for story in found:
        if (lead := choose_lead(story, taste)) and not (lead.is_foreign or lead.is_filler):
            article = lead.article
            direct = (
                MainArticle(story.id, article.id, article.url) if article and article.url else None
            )
            events.append((story, direct))
    return events[:MAIN_EVENTS]
