import threading

import pytest
from playwright.sync_api import expect

from pria.assistant.news.feeds import add_opml
from pria.demo import newsstand
from tests.support.web import Response, WebServer
from tests.support.window import DESKTOP, PHONE

pytestmark = pytest.mark.browser


@pytest.fixture
def web(context):
    """A server whose /feed the user follows."""
    with WebServer() as web:
        add_opml(context, f'<opml><body><outline xmlUrl="{web.url}/feed"/></body></opml>'.encode())
        yield web


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_progress_gives_way_to_news_and_subjects_to_pick(open_app, home, clock, web, size):
    feed, released = (
        newsstand.feeds(clock())["https://www.farfield.example/feed.xml"],
        threading.Event(),
    )
    web.serve("/feed", lambda _: released.wait(120) and feed)
    app = open_app(home, size)
    expect(app.page.get_by_role("progressbar", name="Fetching feeds")).to_be_visible()
    app.assert_accessible()
    released.set()

    expect(app.page.get_by_text("no reading to learn from")).to_be_visible()
    app.press("Science")
    app.assert_accessible()
    app.press("Use these subjects")
    expect(app.page.locator(".picks .card").first).to_contain_text("You picked Science")
    expect(app.page.get_by_text("Pick a few subjects")).to_be_hidden()


def test_with_no_history_and_no_network_the_demo_is_offered(open_app, home, web):
    web.serve("/feed", Response(status=503))
    app = open_app(home)
    expect(app.page.get_by_text("The news is out of reach")).to_be_visible()
    app.assert_accessible()

    app.press("Try the demo")
    expect(app.page.get_by_text("fictional and model-written")).to_be_visible()
    expect(app.page.get_by_role("heading", name="Top stories")).to_be_visible()
    demo_origin = app.page.url.partition("#")[0]
    assert demo_origin.startswith("http://127.0.0.1:")
    assert app.api("status")["stories"] == 0
    app.own_roots.append(demo_origin)
