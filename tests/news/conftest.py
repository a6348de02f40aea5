import pytest

from pria.assistant.news.feeds import add_opml
from pria.model.feeds import Subscription
from pria.news.opml import write_opml
from tests.support.web import RecordingProxy, WebServer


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


@pytest.fixture
def with_defaults(home):
    """The built-in feeds, with every request stopped at a proxy on loopback."""
    with RecordingProxy() as proxy:
        home.settings_file.write_text(f'[network]\nproxy = "{proxy.url}"\n')
        yield proxy
