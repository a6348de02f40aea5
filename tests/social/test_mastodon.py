import pytest

from pria.assistant.accounts import connections
from pria.assistant.privacy.forgetting import forget
from pria.assistant.privacy.ledger import ledger
from pria.assistant.privacy.rules import set_paused
from pria.errors import InputError, NetworkError
from pria.social.service import server_address
from tests.support.cli import pria, pria_json
from tests.support.mastodon import CODE, TOKEN, MastodonServer
from tests.support.web import Response, WebServer

THOUGHT = "Thinking again about how glaciers carve their valleys"


@pytest.fixture
def server(clock):
    with MastodonServer(clock) as server:
        yield server


@pytest.fixture
def connected(context, server):
    connections.connect_mastodon(context, server.url, lambda address: CODE)
    return server


def like(server, count, start=0):
    for n in range(start, start + count):
        server.add("like", f"{THOUGHT}, part {n}")


def pages(context):
    return context.store.value("SELECT count(*) FROM pages")


@pytest.mark.slow
def test_the_commands(server):
    result = pria("connect", "mastodon", server.url, input=f"{CODE}\n")
    assert f"{server.url}/oauth/authorize?response_type=code&client_id=client" in result.stderr
    assert all(scope.startswith("read:") for scope in server.scopes)
    assert pria_json("connect", "list")[0]["name"] == f"@ada@127.0.0.1:{server.port}"
    pria("disconnect", "mastodon")
    assert (server.token, pria_json("connect", "list")) == (None, [])


def test_own_posts_are_reading_and_timeline_links_are_candidates(context, connected):
    tag = '<a href="https://social.example/tags/ice" class="mention hashtag">#ice</a>'
    connected.add(
        "post", f'{THOUGHT} {tag} <a href="https://a.example/ice?a=1&amp;b=2">https://a</a>'
    )
    connected.add("like", "Wow", "https://b.example/bees-can-count", "Bees can count to four")
    connected.add("bookmark", "A long thread on the history of the tram in Lisbon")
    connected.add("post", "Meet me at noon by the old harbour wall", visibility="direct")
    connected.add("like", "Pay", "https://bank.example/login", "Log in to your account")
    shared = connected.add("timeline", "Look", "https://c.example/1?utm_source=x", "Choir wins")
    connected.add("timeline", "", reblog=shared)
    connected.add("timeline", "Good morning, everyone")
    report = connections.sync_accounts(context)
    assert (report.kept, report.candidates, report.problems) == (3, 1, [])
    assert context.store.column("SELECT url FROM pages ORDER BY url") == [
        "https://a.example/ice?a=1&b=2",
        "https://b.example/bees-can-count",
        "https://social.example/@someone/3",
    ]
    assert context.store.column("SELECT url FROM articles") == ["https://c.example/1"]
    assert connections.sync_accounts(context) == connections.SyncReport()


def test_a_long_list_is_read_over_several_syncs_and_then_cheaply(context, connected):
    like(connected, 450)
    assert connections.sync_accounts(context).kept == 400
    like(connected, 50, start=450)
    assert connections.sync_accounts(context).kept == 100
    del connected.lists["like"][0]
    connected.requests.clear()
    assert (connections.sync_accounts(context).kept, len(connected.requests)) == (0, 4)
    assert pages(context) == 500


def test_the_rate_limit_is_never_crossed_and_loses_nothing(context, clock, connected):
    like(connected, 100)
    connected.remaining = 3
    assert "rate limit" in connections.sync_accounts(context).problems[0]
    connections.sync_accounts(context)
    assert (connected.remaining, pages(context)) == (0, 80)
    clock.advance(301)
    connected.remaining = 300
    assert (connections.sync_accounts(context).problems, pages(context)) == ([], 100)


def test_a_revoked_token_says_what_to_do(context, connected):
    connected.token = None
    assert "pria connect mastodon" in connections.sync_accounts(context).problems[0]
    assert "invalid" in connections.list_accounts(context)[0]["error"]


@pytest.mark.parametrize(
    "reply", [Response(status=404), Response([3, {"card": 1}]), Response(status=206)]
)
def test_one_odd_list_does_not_stop_the_others(context, connected, reply):
    connected.serve("/api/v1/favourites", reply)
    connected.add("bookmark", THOUGHT)
    assert connections.sync_accounts(context).kept == 1


def test_the_token_stays_with_its_server(context, home, connected):
    with WebServer() as other:
        link = {"Link": f'<{other.url}/next?max_id=1>; rel="next"'}
        connected.serve("/api/v1/favourites", Response([connected.add("like", THOUGHT)], 200, link))
        connections.sync_accounts(context)
    assert not other.requests
    assert TOKEN not in str(ledger(context))
    assert not any(TOKEN.encode() in f.read_bytes() for f in home.root.rglob("*") if f.is_file())


def test_likes_during_a_pause_never_enter(context, clock, connected):
    like(connected, 1)
    connections.sync_accounts(context)
    like(connected, 2, start=1)
    clock.advance(60)
    set_paused(context, True)
    connections.sync_accounts(context)
    set_paused(context, False)
    connections.sync_accounts(context)
    assert pages(context) == 1


def test_promise_5_a_forgotten_like_does_not_return_on_reconnecting(context, clock, connected):
    url = connected.add("like", THOUGHT)["url"]
    connections.sync_accounts(context)
    forget(context, url)
    connections.disconnect(context, "mastodon")
    connections.connect_mastodon(context, connected.url, lambda address: CODE)
    assert (connections.sync_accounts(context).kept, pages(context)) == (0, 0)


@pytest.mark.parametrize(("erase", "left"), [(False, 1), (True, 0)])
def test_disconnecting_works_when_the_server_does_not(context, connected, erase, left):
    like(connected, 1)
    connected.add("timeline", "Look", "https://c.example/1", "Choir wins")
    connections.sync_accounts(context)
    connected.serve("/oauth/revoke", Response("<html>", 502))
    assert "502" in connections.disconnect(context, "mastodon", forget=erase)[1]
    assert (connections.list_accounts(context), pages(context)) == ([], left)
    assert not context.store.rows("SELECT * FROM articles")


def test_a_wrong_code_connects_nothing(context, server):
    with pytest.raises(NetworkError, match="grant is invalid"):
        connections.connect_mastodon(context, server.url, lambda address: "wrong")
    assert connections.list_accounts(context) == []


def test_servers_as_typed():
    typed = ["Example.social", "@ada@example.social", "https://example.social/@ada"]
    assert set(map(server_address, typed)) == {"https://example.social"}
    with pytest.raises(InputError, match="in the clear"):
        server_address("http://example.social")
