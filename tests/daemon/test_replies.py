"""The shape of the API's replies, and of its refusals."""

from contextlib import closing

import pytest

from pria.daemon.api import create_app
from pria.daemon.daemon import Daemon
from pria.errors import InputError, LimitError, NotFoundError


@pytest.fixture
def daemon(home):
    with closing(Daemon(home)) as daemon:
        yield daemon


def test_every_route_describes_its_reply(daemon):
    vague = [
        f"{method} {path}"
        for path, operations in create_app(daemon, 1).openapi()["paths"].items()
        for method, operation in operations.items()
        for code, reply in operation["responses"].items()
        if code.startswith("2")
        and (schema := reply.get("content", {}).get("application/json", {}).get("schema"))
        is not None
        and "#/components/schemas/" not in str(schema)
    ]
    assert vague == []


@pytest.mark.slow
def test_an_error_keeps_its_kind_across_the_worker(daemon, tmp_path):
    with pytest.raises(LimitError):
        daemon.ask("search", query="word " * 1000)
    with pytest.raises(InputError) as refusal:
        daemon.ask("search", query=" ")
    assert not isinstance(refusal.value, LimitError | NotFoundError)
