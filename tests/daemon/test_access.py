import hmac
import os
import re
import socket
import sys

import feedparser
import httpx
import psutil
import pytest

from pria.assistant import access, remembered_browsers
from pria.assistant.context import open_context
from pria.clock import DAY
from pria.daemon.guard import MAX_BODY_BYTES, is_another_account
from pria.home import Home
from tests.conftest import QUIET_SETTINGS
from tests.support.daemon import running_daemon


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    home = Home.under(tmp_path_factory.mktemp("home"))
    home.settings_file.write_text(QUIET_SETTINGS)
    with running_daemon(home) as daemon:
        yield daemon


@pytest.fixture
def stranger(daemon):
    with httpx.Client(base_url=f"{daemon.url}/api/v1", trust_env=False) as client:
        yield client


@pytest.mark.slow
def test_promise_7_every_route_needs_the_token_in_a_header(daemon, stranger):
    paths = stranger.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in paths.items() for method in methods]
    assert len(routes) > 30
    # The one open route, by which PrIA proves itself to an extension that has sent nothing yet.
    routes.remove(("post", "/api/v1/extension/hello"))
    hello = stranger.post("/extension/hello", json={"challenge": "0" * 32})
    assert hello.json().keys() == {"signature"}
    attempts = [
        {},
        {"headers": {"Authorization": "Bearer wrong"}},
        {"headers": {"Authorization": "Bearer"}},
        {"headers": {"Cookie": f"token={daemon.token}"}, "params": {"token": daemon.token}},
    ]
    for method, path in routes:
        url = daemon.url + re.sub(r"\{\w+\}", "1", path)
        for attempt in attempts:
            reply = stranger.request(method, url, json={"code": "wrong"}, **attempt)
            assert reply.status_code == 401, (method, path)
            assert reply.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Origin": "https://page.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "chrome-extension://abcdefgh"},
    ],
)
def test_promise_7_a_web_page_is_refused_even_with_the_token(daemon, header):
    for method in ("GET", "OPTIONS"):
        reply = daemon.client.request(method, "/digest", headers=header)
        assert reply.status_code == 403
        assert "access-control-allow-origin" not in reply.headers
    assert daemon.client.get("/digest", headers={"Origin": daemon.url}).status_code == 200


def test_promise_7_only_loopback_listens(daemon):
    # On Windows, the process that was started is a launcher, and the daemon is its child.
    started = psutil.Process(daemon.process.pid)
    sockets = [s for each in (started, *started.children()) for s in each.net_connections("inet")]
    assert {s.laddr.ip for s in sockets if s.status != "ESTABLISHED"} == {"127.0.0.1"}


@pytest.mark.posix
def test_promise_7_another_account_cannot_use_a_sign_in_address(daemon, monkeypatch):
    port = int(daemon.url.rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port)) as connection:
        ours = connection.getsockname()[1]
        assert not is_another_account(ours, port)
        monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
        assert is_another_account(ours, port) == (sys.platform == "linux")


def test_a_sign_in_address_works_once_and_expires(daemon, stranger, clock):
    code = daemon.sign_in_url().partition("#code=")[2]
    token = stranger.post("/sign-in", json={"code": code}).json()["token"]
    assert token != daemon.token
    assert stranger.get("/digest", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    assert stranger.post("/sign-in", json={"code": code}).status_code == 401

    clock.advance(-access.SIGN_IN_SECONDS)
    with open_context(daemon.home, now=clock) as context:
        stale = access.sign_in_url(context).partition("#code=")[2]
    assert stranger.post("/sign-in", json={"code": stale}).status_code == 401


def proof_for(key, challenge):
    return hmac.digest(bytes.fromhex(key), challenge.encode(), "sha256").hex()


def sign_in(daemon, **credential):
    return httpx.post(f"{daemon.url}/api/v1/sign-in", json=credential, trust_env=False)


def key_from(daemon):
    return sign_in(daemon, code=daemon.sign_in_url().partition("#code=")[2]).json()["key"]


def proof_to(daemon, key):
    return proof_for(key, sign_in(daemon).headers["x-challenge"])


@pytest.mark.slow
def test_promise_7_a_proof_holds_for_one_run_and_a_key_until_signing_out(home):
    with running_daemon(home) as first:
        key = key_from(first)
        old_proof = proof_to(first, key)
        assert sign_in(first, proof=old_proof).status_code == 200
    with running_daemon(home, httpx.URL(first.url).port) as second:
        for refused in (old_proof, key, "é"):
            assert sign_in(second, proof=refused).status_code == 401
        token = sign_in(second, proof=proof_to(second, key)).json()["token"]
        browser = {"Authorization": f"Bearer {token}"}
        assert second.client.get("/saved", headers=browser).status_code == 200

        assert second.client.delete("/sign-in", headers=browser).status_code == 204
        assert second.client.get("/saved", headers=browser).status_code == 401
        assert sign_in(second, proof=proof_to(second, key)).status_code == 401


def test_a_key_holds_for_its_own_port_and_lapses_unused(context, clock):
    proof = proof_for(remembered_browsers.remember(context, 8000), "challenge")
    assert not remembered_browsers.recognise(context, 8001, "challenge", proof)
    for _ in range(2):
        clock.advance((remembered_browsers.UNUSED_DAYS - 1) * DAY)
        assert remembered_browsers.recognise(context, 8000, "challenge", proof)
    clock.advance((remembered_browsers.UNUSED_DAYS + 1) * DAY)
    assert not remembered_browsers.recognise(context, 8000, "challenge", proof)


def test_no_key_is_given_to_a_name_that_another_program_can_share(daemon, stranger):
    code = daemon.sign_in_url().partition("#code=")[2]
    host = {"Host": f"localhost:{httpx.URL(daemon.url).port}"}
    assert stranger.post("/sign-in", json={"code": code}, headers=host).json()["key"] is None


def test_the_atom_token_opens_the_feed_and_nothing_else(daemon, stranger):
    with open_context(daemon.home) as context:
        token = access.token(context, "atom")
    feed = feedparser.parse(stranger.get("/digest.atom", auth=("pria", token)).content)
    assert (feed.version, feed.bozo) == ("atom10", False)
    assert stranger.get("/digest", headers={"Authorization": f"Bearer {token}"}).status_code == 401


def test_the_app_comes_with_a_strict_policy(daemon, stranger):
    reply = stranger.get(f"{daemon.url}/")
    assert "default-src 'none'" in reply.headers["content-security-policy"]
    assert "unsafe" not in reply.headers["content-security-policy"]
    assert reply.headers["referrer-policy"] == "no-referrer"


def test_only_scripts_and_styles_may_be_kept_by_the_browser(daemon, stranger):
    page = stranger.get(f"{daemon.url}/")
    assert page.headers["cache-control"] == "no-store"
    assert 'js/components/card.js"' in page.text
    script = re.search(r'src="(version/\w+/js/main\.js)"', page.text)[1]
    assert "immutable" in stranger.get(f"{daemon.url}/{script}").headers["cache-control"]
    for absent in ("version/1/js/nothing.js", "version/1/js/%2e%2e/%2e%2e/%2e%2e/home.py"):
        reply = stranger.get(f"{daemon.url}/{absent}")
        assert (reply.status_code, reply.headers["cache-control"]) == (404, "no-store")


def test_bad_requests_get_advice(daemon):
    huge = daemon.client.post("/actions", content=b" " * (MAX_BODY_BYTES + 1))
    unknown = daemon.client.post("/actions", json={"type": "like", "id": "5"})
    malformed = daemon.client.post("/actions", json={"type": "like"})
    assert [reply.status_code for reply in (huge, unknown, malformed)] == [413, 404, 422]
    assert "id" in malformed.json()["detail"]
