"""The system's proxy, broken routes and slow handshakes."""

import socket
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import httpcore
import pytest

from pria.errors import NetworkError
from pria.net import connection, dialling
from pria.net.gateway import Gateway
from tests.support.web import RecordingProxy, SocksProxy, WebServer


def get(url, setting=""):
    return Gateway(setting, lambda entry: nullcontext()).get(url, purpose="feed")


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Made-up names and their addresses. No other name is looked up."""
    names = {"127.0.0.1": ["127.0.0.1"]}

    def look_up(host, port, *_, **__):
        if host not in names:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (each, port)) for each in names[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])
@pytest.mark.parametrize("scheme", ["http://", ""])
def test_the_systems_proxy_is_used(monkeypatch, variable, scheme):
    with RecordingProxy() as proxy:
        monkeypatch.setenv(variable, f"{scheme}127.0.0.1:{proxy.port}")
        with pytest.raises(NetworkError, match="through the proxy"):
            get("https://news.example/feed")
    assert [(r.method, r.target) for r in proxy.requests] == [("CONNECT", "news.example:443")]


def test_the_setting_comes_first_and_the_own_network_is_direct(monkeypatch):
    with RecordingProxy() as system, WebServer() as web, SocksProxy(web) as chosen:
        monkeypatch.setenv("http_proxy", system.url)
        monkeypatch.setenv("no_proxy", "office.example")
        assert (
            get(web.serve("/", "hi")).body == get("http://news.example/", chosen.url).body == b"hi"
        )
        for url, setting in (("http://wiki.office.example/", ""), ("http://news.example/", "none")):
            with pytest.raises(NetworkError, match="Cannot find"):
                get(url, setting)
    assert system.requests == []


def test_a_proxy_that_cannot_be_used_is_not_gone_around(monkeypatch):
    monkeypatch.setenv("all_proxy", "socks4://127.0.0.1:1")
    with pytest.raises(NetworkError, match="will not go around"):
        get("http://news.example/")


def test_a_broken_ipv6_route_does_not_hold_up_ipv4(names, monkeypatch):
    names["news.example"] = [*(f"2001:db8::{n}" for n in range(8)), "127.0.0.1"]
    tried, over, connect = [], threading.Event(), dialling._connect

    def silent_on_ipv6(address, port, seconds):
        tried.append(address)
        if ":" in address:
            over.wait()
            raise httpcore.ConnectTimeout
        return connect(address, port, seconds)

    monkeypatch.setattr(dialling, "_connect", silent_on_ipv6)
    with WebServer() as web:
        web.serve("/", "hi")
        assert get(f"http://news.example:{web.port}/").body == b"hi"
    over.set()
    assert tried[:2] == ["2001:db8::0", "127.0.0.1"]


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_a_silent_host_does_not_hold_up_another_handshake(monkeypatch, platform):
    monkeypatch.setattr(connection, "sys", SimpleNamespace(platform=platform))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(15)
        url = f"https://127.0.0.1:{server.getsockname()[1]}/"
        askers = [
            threading.Thread(target=pytest.raises, args=[NetworkError, get, url]) for _ in "ab"
        ]
        for asker in askers:
            asker.start()
        clients = [server.accept()[0] for _ in askers]
        for client in clients:
            client.settimeout(15)
        assert [client.recv(1) for client in clients] == [b"\x16"] * 2
        for client in clients:
            client.close()
    for asker in askers:
        asker.join()
