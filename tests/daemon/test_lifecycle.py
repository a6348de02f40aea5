import socket
import subprocess
import sys

import psutil
import pytest

from pria.daemon import server
from pria.errors import KeyUnavailableError
from pria.store import key
from tests.support.cli import pria, pria_json
from tests.support.daemon import running_daemon, wait_until
from tests.support.world import reading, subjects


@pytest.mark.slow
def test_the_cli_and_the_api_share_one_digest(world, home):
    world.browse(reading("tennis"))
    pria("feeds", "add", *world.feeds)
    with running_daemon(home) as daemon:
        assert daemon.wait_until_idle()["job_error"] is None
        cards = daemon.client.get("/digest").json()["cards"]
        assert subjects(cards)[0] == "tennis"
        assert pria_json("today", "-n", 100) == cards
        pria("dislike", cards[0]["id"])
        assert cards[0]["id"] not in [c["id"] for c in daemon.client.get("/digest").json()["cards"]]
        assert pria_json("status")["running"]
        assert pria("open", "--no-browser").stdout.startswith(f"{daemon.url}/#code=")
        assert "already running" in pria("up", "--port", 0, "--no-browser", check=False).stderr
        maps = " ".join(m.path for m in psutil.Process(daemon.process.pid).memory_maps())
        assert not any(
            library in maps for library in ("/spacy/", "/gensim/", "/onnxruntime/", "/scipy/")
        )
    assert "pria up" in pria("open", check=False).stderr


@pytest.mark.slow
def test_sigterm_in_the_middle_of_a_job_loses_nothing(world, home):
    world.browse(reading("tennis"))
    pria("feeds", "add", *world.feeds)
    with running_daemon(home) as daemon:
        wait_until(lambda: daemon.client.get("/status").json()["pages"])
        workers = psutil.Process(daemon.process.pid).children()
    assert daemon.process.returncode == 0
    assert not any(worker.is_running() for worker in workers)
    assert pria_json("refresh")["pages"] == 5
    assert subjects(pria_json("today"))[0] == "tennis"


@pytest.mark.slow
def test_sigterm_as_soon_as_it_is_ready_is_a_clean_stop(home, tmp_path):
    with (tmp_path / "log").open("w") as log:
        command = [sys.executable, "-m", "pria", "up", "--no-browser", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process:
            process.stdout.readline()
            process.terminate()
    assert (process.returncode, (tmp_path / "log").read_text()) == (0, "Ctrl-C stops it.\n")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = pria("up", "--no-browser", "--port", port, check=False)
    assert result.returncode == 1 and f":{port} " in result.stderr and "in use" in result.stderr


@pytest.mark.slow
def test_a_request_is_in_the_ledger_even_if_pria_stops_before_the_reply(world, home):
    pria("feeds", "add", world.feeds[0])
    world.web.serve("/Herald.xml", lambda request: world.web.stopping.wait())
    with running_daemon(home):
        wait_until(lambda: len(world.web.requests) == 2)
    requests = pria_json("privacy")["ledger"]["requests"]
    assert [request["status"] for request in requests] == [None, 200]


def test_a_service_waits_for_a_locked_keyring(home, monkeypatch):
    pria("today")
    locked, told = [True, True], []

    def load_key(home):
        if locked and locked.pop():
            raise KeyUnavailableError("Unlock it.")
        return key.load_key(home)

    monkeypatch.setattr("pria.store.opening.load_key", load_key)
    monkeypatch.setattr(server, "KEYRING_RETRY_SECONDS", 0)
    server.wait_for_key(home, told.append)
    assert (locked, told) == ([], ["Unlock it. Waiting for it."])
