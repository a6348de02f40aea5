import os
import tempfile
from pathlib import Path

import pytest

from pria.assistant.context import open_context
from pria.assistant.models import install_models
from pria.home import Home
from pria.process_settings import spare_cpu
from pria.settings import load_settings, save_setting
from tests.support.clock import FakeClock
from tests.support.web import WebServer
from tests.support.world import World, reading

spare_cpu()

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

# No test may find the developer's browsers, reach a real feed or listen beyond loopback.
QUIET_SETTINGS = (
    "[history]\ndiscover = false\n[feeds]\ndefaults = false\n[phone]\nlan_address = '127.0.0.1'\n"
)


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs third-party data in ../shared/data, which is not ours to ship")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    home = Home.under(tmp_path_factory.mktemp("home"))
    home.settings_file.write_text(QUIET_SETTINGS)
    monkeypatch.setenv("PRIA_HOME", str(home.root))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return home


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def context(home, clock):
    with open_context(home, now=clock) as context:
        yield context


@pytest.fixture
def world(home, tmp_path):
    with WebServer() as server:
        yield World(home, server, tmp_path)


@pytest.fixture
def reader(world, context):
    """The context of someone who reads about tennis and space, after one refresh."""
    from pria.assistant.refresh import refresh

    world.browse(reading("tennis", "space"))
    world.subscribe(context)
    refresh(context)
    return context


def pytest_sessionstart(session):
    """Fetch the models of every language once, before any test, through the user's own proxy."""
    if hasattr(session.config, "workerinput"):
        return
    proxy = load_settings(Home.of_user().settings_file).network.proxy
    with tempfile.TemporaryDirectory() as root:
        home = Home.under(Path(root))
        save_setting(home.settings_file, "network", "proxy", proxy)
        for languages in (["en"], ["de"]):
            save_setting(home.settings_file, "feeds", "languages", languages)
            with open_context(home) as context:
                install_models(context)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "phone"} & {mark.name for mark in item.iter_markers()}:
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("posix") and os.name != "posix":
            item.add_marker(pytest.mark.skip(reason="needs a POSIX system"))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("A skipped test fails CI.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
