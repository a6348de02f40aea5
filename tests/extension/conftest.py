import pytest

from pria.assistant.context import open_context
from pria.assistant.extension.packages import write_packages
from tests.support.daemon import running_daemon
from tests.support.extension import PAGES
from tests.support.proxy import proxied_web


@pytest.fixture
def web():
    with proxied_web(PAGES | {"/": "<title>Another program</title>"}) as port:
        yield port


@pytest.fixture
def packages(home, tmp_path):
    with open_context(home) as context:
        return write_packages(context, tmp_path)


@pytest.fixture
def daemon(home, packages):
    with running_daemon(home) as daemon:
        yield daemon
