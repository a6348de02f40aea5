"""The pool of articles as stories, one for each card."""

from pria.assistant.context import Context
from pria.model.stories import Story
from pria.news.grouping import group
from pria.news.story import assemble
from pria.store import analyses, articles, marks, stories


def group_new_articles(context: Context) -> None:
    store = context.store
    if not articles.any_ungrouped(store):
        return
    pool = articles.analysed(store)
    # A marked story that comes back after it has left the pool is the same story.
    marked = marks.stories_at(store, (article.key for article in pool if not article.story_id))
    returning = {
        each.id: marked[each.key] for each in pool if not each.story_id and each.key in marked
    }
    pool = [each._replace(story_id=returning.get(each.id, each.story_id)) for each in pool]
    story_of = group(pool, analyses.embeddings(store, (article.analysis_id for article in pool)))
    stories.assign(store, returning | story_of, context.now())
    merges = {
        each.story_id: story_of[each.id] for each in pool if each.story_id and each.id in story_of
    }
    for absorbed_id, story_id in merges.items():
        stories.merge(store, absorbed_id, story_id)
    stories.drop_ended(store, context.now())


def current_stories(context: Context) -> list[Story]:
    return assemble(articles.analysed(context.store))
