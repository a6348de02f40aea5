"""The day's main events, from the public pool alone.

Pictures and text are fetched for these, so nothing here may look at a mark, a mute or the history.
"""

from typing import NamedTuple

from pria.assistant.context import Context
from pria.assistant.edition.leading import Taste, choose_lead
from pria.assistant.edition.mutes import Mutes
from pria.assistant.news.stories import stories_by_id
from pria.clock import DAY
from pria.model.edition import Terms
from pria.model.stories import Story
from pria.store import cards, pool, stories

# Enough that five are left for a reader who has seen yesterday's, or has muted some.
MAIN_EVENTS = 15

_PER_THREAD = 3


class MainArticle(NamedTuple):
    story_id: int
    article_id: int
    url: str


def event_ids(context: Context, horizon: float = DAY, limit: int = 2 * MAIN_EVENTS) -> list[int]:
    """Weightiest first. Filler, and stories in other languages, are still among them."""
    present = pool.present(context.store, context.now())
    events = stories.main_events(context.store, present, horizon, limit, per_thread=_PER_THREAD)
    return [event.story_id for event in events]


def main_events(context: Context) -> list[tuple[Story, MainArticle | None]]:
    """Each with the article that leads its card, if any has an address of its own."""
    settings, store = context.settings, context.store
    if not settings.edition.top:
        return []
    terms = Terms(version=0, top=True, languages=settings.feeds.languages, filler_read=[])
    with store.snapshot():
        found = stories_by_id(context, event_ids(context))
        analysed = (article.analysis_id for story in found for article in story.articles)
        taste = Taste(terms, Mutes([]), cards.languages(store, analysed))
    events = []
    for story in found:
        if (lead := choose_lead(story, taste)) and not (lead.is_foreign or lead.is_filler):
            article = lead.article
            direct = (
                MainArticle(story.id, article.id, article.url) if article and article.url else None
            )
            events.append((story, direct))
    return events[:MAIN_EVENTS]


def main_articles(context: Context) -> list[MainArticle]:
    return [article for _, article in main_events(context) if article]
