"""Promise 1 on the whole shelf, through hours of the schedule."""

from zlib import crc32

import pytest

from pria.assistant.context import open_context
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.edition.digest import digest
from pria.assistant.history.intake import record_visits
from pria.assistant.news import fetching
from pria.assistant.news.feed_list import list_feeds
from pria.assistant.refresh import refresh
from pria.clock import DAY, HOUR
from pria.home import Home
from pria.model.history import Visit
from pria.news import shelf
from tests.support.clock import FakeClock
from tests.support.web import RecordingProxy, Response, item, rss
from tests.support.world import READING, SUBJECT_OF, address

START = 20_000 * DAY + 21.5 * HOUR
HOURS = 5


def any_feed(request):
    """Each has a pace of its own, and some are dead."""
    number = crc32(request.target.encode())
    if number % 10 == 0:
        return Response(status=404)
    title = list(SUBJECT_OF)[number % len(SUBJECT_OF)]
    published = START - [HOUR, 5 * HOUR, 9 * HOUR, 9 * DAY][number % 4]
    return rss([item(title, f"http://paper.example/{number}?p=1", published=published)])


def requests_by_hour(root, proxy, subject, actions):
    home, clock, hours = Home.under(root), FakeClock(START), []
    root.mkdir()
    home.settings_file.write_text(f'[history]\ndiscover = false\n[network]\nproxy = "{proxy.url}"')
    with open_context(home, clock) as context:
        for hour in range(HOURS):
            title = READING[subject][hour]
            visit = Visit(address(f"{subject}-weekly.com", title), title, clock(), dwell=200)
            assert record_visits(context, [visit], "import", "test", "Test").kept
            proxy.requests.clear()
            refresh(context, scheduled=True)
            hours.append(sorted((r.target, sorted(r.headers.items())) for r in proxy.requests))
            for action in actions(digest(context, 5)["cards"], list_feeds(context)):
                apply_action(context, parse_action(action))
            clock.advance(HOUR)
    return hours


def busy_reader(cards, feeds):
    yield {"type": "like", "id": cards[0]["id"]}
    yield {"type": "mute", "kind": "source", "value": cards[1]["source"]}
    yield {"type": "follow", "kind": "feed", "value": feeds[-1]["id"], "alert": False}
    yield {"type": "done"}


@pytest.mark.slow
def test_promise_1_the_whole_shelf_is_asked_alike_for_hours(tmp_path, monkeypatch):
    # A proxy can answer only for http.
    plain = [row | {"url": row["url"].replace("https:", "http:")} for row in shelf._rows()]
    monkeypatch.setattr(shelf, "_rows", lambda: plain)
    monkeypatch.setattr(fetching, "is_on_battery", lambda: False)
    with RecordingProxy() as proxy:
        proxy.fallback = any_feed
        idle = requests_by_hour(tmp_path / "a", proxy, "space", lambda cards, feeds: [])
        busy = requests_by_hour(tmp_path / "b", proxy, "tennis", busy_reader)
    assert idle == busy
    assert len(idle[0]) > 300 and len({len(hour) for hour in idle}) >= 3
    assert "if-modified-since" in str(idle[1])
