"""Headlines fed straight into the pool, a round at a time."""

from itertools import count

from pria.assistant.news.fetching import store_entries
from pria.news.entry import Entry
from pria.store import feeds
from tests.support.news import after_a_round


class Newsdesk:
    def __init__(self, context):
        self.context, self._numbers, self._listed = context, count(1), {}

    def post(self, title, summary="", outlet=None, url=None, published=None):
        """From an outlet of its own, unless one is named. Returns the address."""
        number = next(self._numbers)
        outlet = outlet or f"outlet{number}"
        url = url or f"https://{outlet}.example/{number}"
        published = self.context.now() if published is None else published
        entries = self._listed.setdefault(outlet, {})
        entries[url] = Entry(title, url, summary=summary, published=published)
        feed = f"https://{outlet}.example/feed"
        feeds.ensure(self.context.store, feed, "added", outlet)
        store_entries(self.context, feed, list(entries.values()), outlet)
        return url

    def stories(self, *titles):
        """Post these, run a round, and return all the stories, oldest first."""
        for title in titles:
            self.post(title)
        return after_a_round(self.context)
