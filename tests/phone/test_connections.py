"""What the local API, the phone's listener and the relay all do with clients that stall."""

import socket
import threading
from contextlib import ExitStack, suppress

import httpx
import pytest
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from pria.daemon.quiet_server import QuietServer
from pria.relay import limits
from pria.relay.listening import listen, server_config

UPLOAD = b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\na"
STALLS = {"silent": b"", "half a header": b"GET / HTTP/1.1\r\nHo", "half a body": UPLOAD}


async def echo(scope, receive, send):
    with suppress(ClientDisconnect):
        await Response(await Request(scope, receive).body())(scope, receive, send)


@pytest.fixture
def address():
    server = QuietServer(server_config(echo, {}, lifespan="off"))
    listener = listen("127.0.0.1", 0, "")
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    yield listener.getsockname()
    server.stop()
    thread.join()


@pytest.fixture
def stall(address):
    def stall(sent):
        client = stack.enter_context(socket.create_connection(address, timeout=60))
        client.sendall(sent)
        return client

    with ExitStack() as stack:
        yield stall


def is_served(address):
    return httpx.get("http://{}:{}".format(*address), timeout=60, trust_env=False).is_success


def is_dropped(client):
    with suppress(ConnectionResetError):
        return client.recv(1) == b""
    return True


@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_stalled_connections_keep_no_client_out(address, stall, sent):
    for _ in range(limits.MAX_CONNECTIONS + 10):
        stall(sent)
    assert is_served(address)


def test_silent_connections_do_not_push_out_a_slow_upload(address, stall):
    upload = stall(UPLOAD)
    assert is_served(address)
    silent = [stall(b"") for _ in range(2 * limits.MAX_WAITING)]
    assert is_dropped(silent[0])
    upload.sendall(b"b")
    assert upload.recv(100).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_a_stalled_connection_times_out(stall, sent, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.1)
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.1)
    assert is_dropped(stall(sent))
