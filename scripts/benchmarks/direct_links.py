"""How many of Google News's stories get an article's own address from the shelf, on real days.

Only the shelf's feeds that are in the archive can take part, so the whole shelf should do better.
"""

from pria.assistant.news.fetching import store_entries
from pria.news.links import is_google_news
from pria.news.parsing import parse_feed
from pria.news.shelf import shelf
from pria.urls import url_key
from scripts.benchmarks.real_days import archive
from scripts.benchmarks.scratch import scratch_context
from tests.support.news import stories_of
from tests.support.web import item, rss

DAY = 5


def store_day(context, feed):
    listed = [
        item(each.title, each.link, each.description, each.at)
        for each in archive.items()
        if each.feed == feed.url and each.at > archive.end_of(DAY - 1)
    ]
    store_entries(context, feed.url, parse_feed(rss(listed), feed.url).entries, feed.name)


def direct_share(size):
    shelved = {url_key(feed.url) for feed in shelf(["en"], size)}
    feeds = [f for f in archive.feeds(["en"]) if url_key(f.url) in shelved or is_google_news(f.url)]
    with scratch_context(lambda: archive.end_of(DAY)) as context:
        for feed in feeds:
            store_day(context, feed)
        googles = [s for s in stories_of(context) if any(a.via_google for a in s.articles)]
    direct = sum(story.direct for story in googles)
    print(
        f"The {size} shelf, {len(feeds) - 1} feeds: {direct} of Google's {len(googles)} stories "
        f"({direct / len(googles):.0%}) have a direct link"
    )


if __name__ == "__main__":
    for size in ("small", "full"):
        direct_share(size)
