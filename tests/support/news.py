"""Articles for tests of grouping, and a way from feeds to stories."""

from pria.assistant.news.stories import current_stories, group_new_articles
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


def stories_of(context):
    analyse_waiting(context)
    group_new_articles(context)
    return current_stories(context)
