"""WebKitGTK, driven over WebDriver on a display of its own."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.support.daemon import wait_until
from tests.support.relay import free_port


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("needs webkit2gtk-driver and xvfb")
    port = free_port()
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"]
    places = dict.fromkeys(["HOME", "TMPDIR", "XDG_RUNTIME_DIR"], str(folder))
    environment = places | {"PATH": os.environ["PATH"], "NO_AT_BRIDGE": "1"}
    with (
        subprocess.Popen(command, env=environment, start_new_session=True) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):
        try:
            wait_until(lambda: _is_up(client))
            yield WebKit(client)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _is_up(client):
    with suppress(httpx.TransportError):
        return client.get("/status")


class WebKit:
    def __init__(self, client):
        self._client, self._session = client, ""
        wanted = {"timeouts": {"implicit": 60_000}}
        self._session = "/" + self._post("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self._post("/window/rect", width=390, height=844)

    def visit(self, url):
        self._post("/url", url=url)

    def reload(self):
        self._post("/refresh")

    def run(self, script):
        return self._post("/execute/sync", script=f"return {script}", args=[])

    def text(self, selector):
        return self.run(f"document.querySelector('{selector}')?.innerText ?? ''")

    def press(self, name):
        path = f"//button[normalize-space() = '{name}' or @aria-label = '{name}']"
        [element] = self._post("/element", using="xpath", value=path).values()
        self._post(f"/element/{element}/click")

    def _post(self, path, **body):
        reply = self._client.post(f"/session{self._session}{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]
