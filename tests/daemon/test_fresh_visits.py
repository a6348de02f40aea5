import pytest

from pria.assistant import timetable
from pria.clock import MINUTE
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
