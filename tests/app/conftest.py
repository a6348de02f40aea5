import shutil
from contextlib import ExitStack
from typing import get_args
from urllib.parse import urlsplit

import pytest

from pria.assistant import timetable
from pria.assistant.changes import catch_up
from pria.assistant.context import IS_DEMO, open_context
from pria.assistant.profile.interest_map import map_interests
from pria.demo import fill
from pria.home import Home
from tests.support.chromium import chromium
from tests.support.daemon import running_daemon
from tests.support.window import PHONE, Window


@pytest.fixture(scope="session")
def ranked_demo(tmp_path_factory):
    home = Home.under(tmp_path_factory.mktemp("demo"))
    with open_context(home) as context:
        fill(context)
        IS_DEMO.put(context.store, True)
        catch_up(context)
        # Done now, so that no daemon repeats this work for each test.
        map_interests(context)
    return home


@pytest.fixture
def demo_copy(ranked_demo, home):
    """The test's own home, as the demo leaves it, with no background work due."""
    shutil.copytree(ranked_demo.root, home.root, dirs_exist_ok=True)
    with open_context(home) as context:
        for work in get_args(timetable.Work):
            timetable.note_done(context, work)
    return home


# Playwright allows one instance to a thread, so it must end before other areas start their own.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_app(browser):
    """Start a daemon in a home, and open a signed-in window on it."""
    with ExitStack() as stack:

        def open_app(home, size=PHONE):
            daemon = stack.enter_context(running_daemon(home))
            return stack.enter_context(Window(browser, daemon, size))

        yield open_app


@pytest.fixture
def restart():
    """Start a window's daemon again on its port, once it has been stopped."""
    with ExitStack() as stack:

        def restart(app):
            port = urlsplit(app.daemon.url).port
            app.daemon = stack.enter_context(running_daemon(app.daemon.home, port))

        yield restart


@pytest.fixture
def app(open_app, demo_copy):
    return open_app(demo_copy)
