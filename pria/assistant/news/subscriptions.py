"""The feeds that this user's settings and choices add up to."""

from pria.assistant.context import Context
from pria.news.plan import Subscription, plan
from pria.store import feeds


def subscriptions(context: Context) -> list[Subscription]:
    rows = feeds.by_url(context.store).values()
    added = [Subscription(row.url, row.title) for row in rows if row.origin == "added"]
    removed = {row.url for row in rows if row.origin == "removed"}
    return plan(context.settings.feeds.defaults, context.settings.feeds.edition, added, removed)
