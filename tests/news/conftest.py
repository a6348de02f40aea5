import pytest

from pria.assistant.news.feeds import add_opml
from pria.news.opml import write_opml
from pria.news.plan import Subscription
from tests.support.web import WebServer


@pytest.fixture
def web():
    with WebServer() as server:
        yield server


@pytest.fixture
def follow(context, web):
    """Serve a page and subscribe to it, without fetching it."""

    def follow(path, page):
        url = web.serve(path, page)
        add_opml(context, write_opml([Subscription(url, "")]).encode())
        return url

    return follow
