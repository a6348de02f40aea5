"""Articles for tests of grouping, and a way from feeds to stories."""

from pria.assistant.news.stories import group_new_articles, stories_by_id
from pria.assistant.profile.analysing import analyse_waiting
from pria.model.articles import Article


def article(number, title, summary="", **changes):
    site = f"site{number}.example"
    return Article(
        id=number,
        story_id=None,
        analysis_id=number,
        feed_id=number,
        position=0,
        key=f"{site}/{number}",
        former_keys="",
        title=title,
        summary=summary,
        url=f"https://{site}/{number}",
        via_google=None,
        source=site,
        home=f"https://{site}/",
        site=site,
        related=None,
        published=0,
        first_seen=0,
    )._replace(**changes)


def after_a_round(context):
    """All the stories, oldest first."""
    analyse_waiting(context)
    group_new_articles(context)
    ids = context.store.column("SELECT story_id FROM story_facts ORDER BY story_id")
    return stories_by_id(context, ids)


def stories_of(context):
    """In their feeds' order."""
    return sorted(after_a_round(context), key=lambda story: min(map(_place, story.articles)))


def _place(article):
    return article.position is None, article.position or 0, article.feed_id
