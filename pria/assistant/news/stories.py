"""The pool of articles as stories, one for each card."""

from collections import defaultdict
from collections.abc import Iterable

from pria.assistant.context import Context
from pria.model.stories import Story
from pria.news.links import is_google_news
from pria.news.story import assemble, sources_without_home
from pria.store import articles, rounds, stories


def group_new_articles(context: Context) -> None:
    while rounds.any_waiting(context.store):
        # Imported late: showing a story needs no NumPy.
        from pria.assistant.news.grouping import Round

        with context.store.transaction():
            Round(context).run()


def stories_by_id(context: Context, story_ids: Iterable[int]) -> list[Story]:
    """In the order asked for, under their present ids. Those that have gone are left out."""
    store, members = context.store, defaultdict(list)
    with store.snapshot():
        current = dict.fromkeys(stories.current_id(store, each) for each in story_ids)
        facts, found = stories.facts(store, current), articles.of_stories(store, current)
        homes = stories.homes(store, sources_without_home(found))
    for article in found:
        members[article.story_id].append(article)
    return [assemble(facts[each], members[each], homes) for each in current if each in facts]


def google_order(context: Context) -> list[int]:
    """The stories that Google News lists now, in its own order."""
    listed = stories.listed_by_google(context.store).items()
    return list(dict.fromkeys(story_id for link, story_id in listed if is_google_news(link)))
