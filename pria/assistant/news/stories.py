"""The pool of articles as stories, one for each card."""

from pria.assistant.context import Context
from pria.news.grouping import group
from pria.news.story import Story, assemble
from pria.store import analyses, articles


def group_new_articles(context: Context) -> None:
    if not articles.any_ungrouped(context.store):
        return
    pool = articles.analysed(context.store)
    embeddings = analyses.embeddings(context.store, (article.analysis_id for article in pool))
    articles.set_stories(context.store, group(pool, embeddings))


def current_stories(context: Context) -> list[Story]:
    return assemble(articles.analysed(context.store))
