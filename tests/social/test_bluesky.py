import pytest

from pria.assistant.accounts import connections
from pria.clock import HOUR
from pria.errors import InputError, NetworkError
from tests.support.bluesky import HANDLE, PASSWORD, PRIVILEGED_PASSWORD, BlueskyServer
from tests.support.cli import pria

THOUGHT = "Thinking again about how glaciers carve their valleys"


@pytest.fixture
def server(clock):
    with BlueskyServer(clock) as server:
        yield server


@pytest.fixture
def connected(context, server):
    connections.connect_bluesky(context, f"@{HANDLE}", PASSWORD, server.url)
    return server


def test_the_commands_keep_no_password(context, server):
    pria("connect", "bluesky", HANDLE, "--server", server.url, input=f"{PASSWORD}\n")
    assert PASSWORD not in context.store.value("SELECT credentials FROM accounts")
    assert f"Disconnected @{HANDLE}" in pria("disconnect", HANDLE).stdout
    assert server.session == {}


def test_every_list_is_read_to_its_end(context, connected):
    connected.add("post", THOUGHT, "https://a.example/ice")
    for n in range(150):
        connected.add("like", f"{THOUGHT}, part {n}")
    connected.add("bookmark", "Wow", "https://b.example/bees-can-count", "Bees can count to four")
    connected.add("bookmark", "Since deleted").pop("record")
    connected.add("timeline", "Look", "https://c.example/1", "Choir wins")
    connected.add("timeline", "Look", "https://news.google.com/rss/articles/CBMix", "Tram opens")
    report = connections.sync_accounts(context)
    assert (report.kept, report.candidates, report.problems) == (152, 1, [])
    urls = context.store.column("SELECT url FROM pages")
    assert {"https://a.example/ice", "https://bsky.app/profile/did:plc:someone/post/3"} < set(urls)


def test_a_session_is_renewed_again_and_again(context, clock, connected):
    for n in range(3):
        clock.advance(3 * HOUR)
        connected.add("like", f"{THOUGHT}, part {n}")
        assert connections.sync_accounts(context) == connections.SyncReport(kept=1)
    assert sum("createSession" in request.target for request in connected.requests) == 1


def test_a_revoked_session_says_what_to_do(context, connected):
    connected.session = {}
    assert "pria connect bluesky" in connections.sync_accounts(context).problems[0]


def test_a_rate_limit_is_waited_out(context, clock, connected):
    connected.limited_until = clock() + 600
    connected.requests.clear()
    for _ in range(2):
        connections.sync_accounts(context)
        clock.advance(400)
    assert len(connected.requests) == 1
    assert connections.sync_accounts(context).problems == []
    assert len(connected.requests) == 5


def test_public_posts_need_no_login(context, server):
    server.add("post", THOUGHT)
    connections.connect_bluesky(context, HANDLE, None, server.url)
    assert connections.sync_accounts(context) == connections.SyncReport(kept=1)
    assert not any("authorization" in request.headers for request in server.requests)


def test_only_the_least_access_is_accepted(context, server):
    with pytest.raises(InputError, match="not an app password"):
        connections.connect_bluesky(context, HANDLE, "my main password", server.url)
    assert not server.requests
    with pytest.raises(InputError, match="direct messages"):
        connections.connect_bluesky(context, HANDLE, PRIVILEGED_PASSWORD, server.url)
    with pytest.raises(NetworkError, match="Invalid identifier or password"):
        connections.connect_bluesky(context, HANDLE, "aaaa-aaaa-aaaa-aaaa", server.url)
    assert (server.session, connections.list_accounts(context)) == ({}, [])
