import pytest

from pria.assistant import timetable
from pria.clock import MINUTE
from tests.support.cli import pria_json
from tests.support.daemon import running_daemon
from tests.support.world import reading


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "path", "body"), [("GET", "/digest", None), ("POST", "/search", {"text": "comet"})]
)
def test_new_visits_are_read_as_soon_as_the_app_is_used(reader, world, clock, method, path, body):
    with running_daemon(reader.home) as running:
        pages = running.wait_until_idle()["pages"]
        world.browse([*world.visits, *reading("baking")])
        clock.advance(-6 * MINUTE)
        timetable.note_done(reader, "history")
        running.client.request(method, path, json=body).raise_for_status()
        assert running.wait_until_idle()["pages"] > pages


@pytest.mark.slow
def test_a_search_in_the_terminal_finds_what_was_read_since_the_daemons_scan(reader, world, clock):
    with running_daemon(reader.home) as running:
        running.wait_until_idle()
        world.browse([*world.visits, *reading("baking")])
        clock.advance(-6 * MINUTE)
        timetable.note_done(reader, "history")
        assert "sourdough" in pria_json("search", "sourdough")[0]["title"]
