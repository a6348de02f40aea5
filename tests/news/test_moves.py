"""Feeds that move, are removed and come back, or have a secret in their address."""

import pytest

from pria.assistant.news import feeds
from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.fetching import fetch_news
from pria.assistant.news.preferences import set_edition, set_languages
from pria.assistant.news.subscriptions import planned_requests
from pria.assistant.privacy.ledger import ledger
from pria.assistant.status import status
from pria.clock import DAY
from pria.errors import InputError
from pria.net.addresses import Target, redacted
from pria.news.discovery import known_feed
from pria.news.feed_addresses import feed_address
from tests.support.web import Response, item, redirect, rss

FEED = rss([item("Harbour reopens", "https://a.example/1")], title="Harbour News")
KEY = "9f8e7d6c5b4a39281706"


@pytest.mark.parametrize(
    ("code", "is_adopted"), [(301, True), (308, True), (302, False), (307, False)]
)
def test_a_permanent_move_is_adopted(context, web, follow, code, is_adopted):
    new, old = web.serve("/new", FEED), follow("/old", redirect("/new", code))
    fetch_news(context)
    assert f'xmlUrl="{new if is_adopted else old}"' in feeds.export_opml(context)
    assert feeds.add_feed_url(context, old).added == []
    feeds.remove_feed(context, old)
    assert planned_requests(context) == []


@pytest.mark.parametrize(
    ("path", "page"),
    [("/new", "<html>Parked</html>"), ("/new", Response(status=500)), (f"/{KEY}", FEED)],
)
def test_a_move_to_no_feed_or_to_a_mark_is_not_adopted(context, web, follow, path, page):
    web.serve(path, page)
    old = follow("/old", FEED)
    fetch_news(context)
    web.serve("/old", redirect(path, 301))
    fetch_news(context)
    assert planned_requests(context) == [old]


def test_a_move_to_a_followed_feed_leaves_one(context, follow):
    new = follow("/new", FEED)
    follow("/old", redirect("/new", 301))
    fetch_news(context)
    assert planned_requests(context) == [new]


def test_a_move_keeps_the_login(context, web):
    web.serve("/new", FEED)
    web.serve("/old", redirect(f"{web.url}/new", 308))
    feeds.add_feed_url(context, f"http://ada:pw@127.0.0.1:{web.port}/old")
    assert planned_requests(context) == [f"http://ada:pw@127.0.0.1:{web.port}/new"]


def test_a_site_added_while_it_is_down_gives_its_feed_later(context, web):
    assert feeds.add_feed_url(context, web.serve("/", Response(status=502))).failing
    url = web.serve("/posts.xml", FEED)
    web.serve("/", '<html><link type="application/rss+xml" href="/posts.xml">')
    assert fetch_news(context).new_articles == 1
    assert [(feed["url"], feed["error"]) for feed in list_feeds(context)] == [(url, None)]


def test_a_channels_feed_is_known_from_its_address():
    feed = "https://www.youtube.com/feeds/videos.xml?channel_id=UCx4a9B7c1D2e3F4g5H6i7Jk"
    assert known_feed("https://youtube.com/channel/UCx4a9B7c1D2e3F4g5H6i7Jk/videos") == feed
    assert redacted(feed) == feed


def test_undoing_a_removal_keeps_the_key(context, clock, web):
    url = web.serve(f"/feeds/{KEY}.xml", FEED)
    feeds.add_feed_url(context, f"{url}?token=abc")
    (listed,) = list_feeds(context)
    assert KEY not in str([listed, ledger(context), feeds.remove_feed(context, url + "?token=abc")])
    assert feeds.add_feed_url(context, listed["url"]).added == [listed["url"]]
    assert planned_requests(context) == [f"{url}?token=abc"]
    assert context.store.value("SELECT count(*) FROM articles") == 1

    feeds.remove_feed(context, listed["url"])
    clock.advance(2 * DAY)
    fetch_news(context)
    assert not context.store.value("SELECT count(*) FROM feeds")
    with pytest.raises(InputError, match="hidden"):
        feeds.add_feed_url(context, listed["url"])


@pytest.mark.parametrize(
    "path",
    [
        f"/{KEY}/rss",
        "/p/3b241101-e2bb-4255-8caf-4136c566a962.xml",
        "/private/abc123/feed",
        "/f/k-Xq3Zr8Lm_0aT",
        f"/f?u={KEY}",
    ],
)
def test_a_key_is_hidden_wherever_it_stands(path):
    shown = redacted(f"https://a.example{path}")
    assert "***" in shown and not any(char.isdigit() for char in shown)


@pytest.mark.parametrize(
    "path", ["/2026/01/the-10-best-films-of-2025/feed", "/id/100003114/rss.html", "/rss2.0.xml"]
)
def test_a_plain_address_is_shown_whole(path):
    assert redacted(f"https://a.example{path}") == f"https://a.example{path}"


@pytest.mark.parametrize("password", ["se#cret", "se/cret", "se?cret", "s@e/cret", "12/cret"])
def test_a_password_may_hold_any_character(context, web, password):
    web.serve("/@ada.rss", FEED)
    report = feeds.add_feed_url(context, f"http://ada:{password}@127.0.0.1:{web.port}/@ada.rss")
    assert (report.added, report.failing) == ([f"{web.url}/@ada.rss"], [])
    quoted = "".join(f"%{byte:02X}" for byte in password.encode())
    assert (
        web.requests[0].headers["authorization"]
        == Target.of(f"http://ada:{quoted}@a/").authorization
    )
    for act in (feeds.add_feed_url, feeds.remove_feed):
        with pytest.raises(InputError) as refusal:
            act(context, f"htp://ada:{password}@a.example/")
        assert "cret" not in str(refusal.value)


def test_a_port_is_no_password():
    assert feed_address("m.example:8443/@ada@b.example") == "https://m.example:8443/@ada@b.example"


def test_a_removed_google_feed_stays_removed_in_another_google_edition(context, with_defaults):
    def sport():
        return [url[-5:] for url in planned_requests(context) if "topic/SPORTS" in url]

    removed = feeds.remove_feed(
        context, next(u for u in planned_requests(context) if "SPORTS" in u)
    )
    set_edition(context, "en-GB")
    fetch_news(context)
    assert sport() == []
    feeds.add_feed_url(context, removed)
    assert sport() == ["GB:en"]


def test_a_feed_in_another_language_offers_it(context, web):
    titles = ["Der Hafen ist nach dem Sturm wieder geöffnet", "Die Stadt baut eine neue Brücke"]
    url = web.serve("/de", rss([item(t, f"https://a.example/{len(t)}") for t in titles]))
    assert feeds.add_feed_url(context, url).languages == ["de"]
    assert "`pria feeds languages en de`" in status(context)["advice"][-1]
    set_languages(context, ["en", "DE"])
    assert list_feeds(context)[0]["missing_language"] is None


def test_a_muted_source_stays_muted_under_its_outlets_name(context, follow):
    context.store.run("INSERT INTO mutes (kind, value) VALUES ('source', 'World | The Courier')")
    follow("/feed", rss([item("Harbour", "https://a.example/1")], title="World | The Courier"))
    fetch_news(context)
    assert (
        context.store.column("SELECT value FROM mutes")
        == context.store.column("SELECT source FROM articles")
        == ["The Courier"]
    )
