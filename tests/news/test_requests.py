import pytest

from pria.assistant.context import open_context
from pria.assistant.history.intake import record_visits
from pria.assistant.news.feeds import add_feeds, planned_requests
from pria.assistant.news.fetching import fetch_news
from pria.assistant.refresh import refresh
from pria.home import Home
from pria.model.history import Visit
from pria.news.links import is_redirect
from pria.news.plan import built_in
from pria.news.publishers import PUBLISHERS
from tests.support.web import RecordingProxy, Response, item, redirect, rss

NEWS = [
    item("Glaciers retreat faster in the Alps", "http://news.example/glaciers-retreat-faster"),
    item(
        "Chess final ends in a draw", "http://news.example/chess-final-draw", "<img src='/i.png'>"
    ),
]


def requests_of(root, proxy, subject):
    home = Home.under(root)
    root.mkdir()
    home.settings_file.write_text(f'[history]\ndiscover = false\n[network]\nproxy = "{proxy.url}"')
    proxy.requests.clear()
    with open_context(home) as context:
        add_feeds(context, ["http://news.example/feed"])
        title = f"What we have learnt about {subject} this year"
        visit = Visit(f"http://news.example/2026/all-about-{subject}", title, context.now(), 90)
        assert record_visits(context, [visit], "import", "test", "Test").kept == 1
        assert refresh(context)["stories"] == 2
        assert len(proxy.requests) == 1 + len(planned_requests(context))
    return sorted((r.method, r.target, sorted(r.headers.items()), r.body) for r in proxy.requests)


@pytest.mark.slow
def test_promise_1_two_histories_send_the_same_requests(tmp_path):
    with RecordingProxy() as proxy:
        proxy.serve("http://news.example/feed", rss(NEWS, link="http://news.example/"))
        first = requests_of(tmp_path / "a", proxy, "glaciers")
        assert first == requests_of(tmp_path / "b", proxy, "chess")
    assert len(first) > 50


def test_promise_1_a_server_cannot_mark_a_reader(context, web, follow):
    marks = {"ETag": '"reader-17"', "Last-Modified": "Sat, 17 Jan 2026 00:00:17 GMT"}
    web.serve("/feed-17", Response(rss(NEWS), headers=marks | {"Set-Cookie": "reader=17"}))
    follow("/feed", redirect("/feed-17", 301))
    fetch_news(context)
    fetch_news(context)
    assert web.requests[:2] == web.requests[2:]
    assert len(web.requests) == 4


def test_the_built_in_feeds():
    urls = [feed.url for feed in built_in("zh_tw")]
    assert urls[0] == "https://news.google.com/rss?hl=zh-TW&gl=TW&ceid=TW:zh-Hant"
    assert "/rss/headlines/section/topic/WORLD?hl=zh-TW" in urls[1]
    assert len(set(urls)) == 9 + len(PUBLISHERS) == 49
    assert all(url.startswith("https://") and not is_redirect(url) for _, url in PUBLISHERS)
