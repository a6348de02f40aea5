"""The built-in feeds, and when feeds are asked."""

from collections import Counter
from email.utils import formatdate, parsedate_to_datetime

import pytest

from pria.assistant.news import fetching
from pria.assistant.news.feeds import add_opml
from pria.assistant.news.fetching import fetch_news
from pria.assistant.news.subscriptions import planned_requests
from pria.assistant.status import status
from pria.clock import DAY, HOUR
from pria.model.feeds import Subscription
from pria.net.addresses import redacted
from pria.news.feed_addresses import feed_address
from pria.news.links import is_redirect
from pria.news.opml import write_opml
from pria.news.shelf import google_feeds, shelf
from tests.support.web import Response, item, rss

LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "pl", "ja"]


def posts(now, gap):
    return rss(
        [
            item(f"Post {n}", f"https://a.example/{gap}/{n}", published=now - n * gap)
            for n in range(1, 7)
        ]
    )


def hours_of_schedule(context, clock, web, hours):
    web.requests.clear()
    for _ in range(hours):
        clock.advance(HOUR)
        fetch_news(context, scheduled=True)
    return Counter(request.target for request in web.requests)


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    monkeypatch.setattr(fetching, "is_on_battery", lambda: False)


def test_the_shelf_is_wide_and_its_names_are_distinct():
    everything, english = shelf(LANGUAGES, "full"), shelf(["en"], "full")
    assert len({f.url for f in everything}) == len({f.title for f in everything}) == len(everything)
    assert len(english) > 280 and len({feed.subject for feed in english}) >= 40
    assert len(shelf(["en"], "small")) == 40
    assert all(len(shelf([code], "full")) >= 10 and shelf([code], "small") for code in LANGUAGES)
    for feed in everything:
        assert feed.url.startswith("https://") and not is_redirect(feed.url)
        assert feed_address(feed.url) == redacted(feed.url) == feed.url


def test_googles_feeds_follow_the_google_edition():
    urls = [feed.url for feed in google_feeds("zh_tw")]
    assert urls[0] == "https://news.google.com/rss?hl=zh-TW&gl=TW&ceid=TW:zh-Hant"
    assert "/rss/headlines/section/topic/WORLD?hl=zh-TW" in urls[1]


def test_the_shelf_follows_the_settings(context, home):
    home.settings_file.write_text('[feeds]\nedition = "de-DE"\nshelf = "small"')
    assert planned_requests(context) == [
        f.url for f in google_feeds("de-DE") + shelf(["de"], "small")
    ]


def test_a_feed_is_asked_as_often_as_it_posts(context, clock, web, follow, monkeypatch):
    for name, gap in (("busy", HOUR), ("daily", DAY), ("monthly", 30 * DAY)):
        follow(f"/{name}", posts(clock(), gap))
    fetch_news(context)
    assert hours_of_schedule(context, clock, web, 24) == {"/busy": 24, "/daily": 3, "/monthly": 1}
    assert fetch_news(context).feeds == 3
    monkeypatch.setattr(fetching, "is_on_battery", lambda: True)
    assert hours_of_schedule(context, clock, web, 24) == {"/busy": 12, "/daily": 1, "/monthly": 1}


def test_a_dead_feed_backs_off_to_daily_and_recovers(context, clock, web, follow):
    follow("/dead", Response(status=404))
    follow("/busy", posts(clock(), HOUR))
    hours_of_schedule(context, clock, web, 50)
    assert hours_of_schedule(context, clock, web, 48)["/dead"] == 2
    web.serve("/dead", lambda request: posts(clock(), HOUR))
    hours_of_schedule(context, clock, web, 24)
    assert hours_of_schedule(context, clock, web, 3)["/dead"] == 3


def test_a_failing_built_in_feed_alarms_nobody(context, with_defaults):
    url = with_defaults.serve("http://news.example/feed", posts(context.now(), HOUR))
    add_opml(context, write_opml([Subscription(url, "")]).encode())
    report = fetch_news(context)
    assert (report.answered, report.failed, report.offline) == (1, [], False)
    assert not any("feed" in advice for advice in status(context)["advice"])


@pytest.mark.parametrize("server_lag", [0, 400 * DAY])
def test_an_unchanged_feed_is_not_sent_again_and_a_changed_one_is(
    context, clock, follow, server_lag
):
    changed, titles, sent = [clock() - server_lag], ["First"], []

    def page(request):
        since = request.headers.get("if-modified-since")
        if since and parsedate_to_datetime(since).timestamp() >= changed[-1]:
            return Response(status=304, headers={"Date": formatdate(clock() - server_lag)})
        sent.append(clock())
        return rss([item(title, f"https://a.example/{title}") for title in titles])

    follow("/feed", page)
    for _ in range(8):
        fetch_news(context)
        clock.advance(HOUR)
    assert len(sent) == (8 if server_lag else 3)
    changed.append(clock() - server_lag)
    titles.append("Second")
    assert fetch_news(context).new_articles == 1


def test_offline_a_local_feed_does_not_expire_the_rest(context, clock, home, with_defaults):
    home.settings_file.write_text(home.settings_file.read_text() + "[feeds]\ndefaults = false")
    urls = ["http://a.example/feed", "http://b.example/feed", "http://nas.local/feed"]
    for gap, url in enumerate(urls, 1):
        with_defaults.serve(url, posts(clock(), gap))
    add_opml(context, write_opml(Subscription(url, "") for url in urls).encode())
    assert fetch_news(context).new_articles == 18
    for url in urls[:2]:
        with_defaults.serve(url, Response(status=502))
    for _ in range(10):
        clock.advance(DAY)
        assert fetch_news(context).offline
    assert context.store.value("SELECT count(*) FROM articles") == 18
