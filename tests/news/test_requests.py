from email.utils import formatdate

import pytest

from pria.assistant.context import open_context
from pria.assistant.history.intake import record_visits
from pria.assistant.news.feeds import add_feeds
from pria.assistant.news.fetching import fetch_news
from pria.assistant.news.subscriptions import planned_requests
from pria.assistant.refresh import refresh
from pria.clock import HOUR
from pria.home import Home
from pria.model.history import Visit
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


def test_promise_1_a_server_cannot_mark_a_reader(context, clock, web, follow):
    marks = {"ETag": '"reader-17"', "Last-Modified": "Sat, 17 Jan 2026 00:00:17 GMT"}
    web.serve("/feed-17", Response(rss(NEWS), headers=marks | {"Set-Cookie": "reader=17"}))
    follow("/feed", redirect("/feed-17"))
    fetch_news(context)
    clock.advance(HOUR)
    fetch_news(context)
    since = formatdate((clock() // HOUR - 2) * HOUR, usegmt=True)
    assert [r.headers.pop("if-modified-since") for r in web.requests[2:]] == [since, since]
    assert web.requests[:2] == web.requests[2:]
