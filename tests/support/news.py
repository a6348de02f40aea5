"""Articles for tests of grouping, and a way from feeds to stories."""

from pria.assistant.news.stories import group_new_articles, stories_by_id
from pria.assistant.profile.analysing import analyse_waiting
from pria.model.articles import Article
from pria.store import stories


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


def stories_of(context):
    analyse_waiting(context)
    group_new_articles(context)
    pool = stories_by_id(context, (f.story_id for f in stories.changed_since(context.store, 0)))
    return sorted(pool, key=lambda story: min(map(_place, story.articles)))


def _place(article):
    return article.position is None, article.position or 0, article.feed_id
