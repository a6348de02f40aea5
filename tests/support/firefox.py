"""The machine's own Firefox, driven through Marionette. Playwright drives only its own build."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.daemon import wait_until


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.call("WebDriver:NewSession")

    def call(self, command, **arguments):
        message = json.dumps([0, 1, command, arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def go(self, url):
        self.call("WebDriver:Navigate", url=url)

    def evaluate(self, expression):
        return self.call("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def click(self, xpath):
        found = wait_until(lambda: self.call("WebDriver:FindElements", using="xpath", value=xpath))
        self.call("WebDriver:ElementClick", id=next(iter(found[0].values())))

    def _receive(self):
        length = b""
        while not length.endswith(b":"):
            digit = self._stream.read(1)
            assert digit, "Firefox has gone"
            length += digit
        return json.loads(self._stream.read(int(length[:-1])))


@contextmanager
def firefox(profile, proxy_port):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox on PATH")
    preferences = {
        "marionette.port": 0,
        "xpinstall.signatures.required": False,
        "dom.security.https_first": False,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.trr.mode": 5,
        "network.dns.disabled": True,
    }
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = proxy_port
    profile.mkdir()
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port_file = profile / "MarionetteActivePort"
            port = wait_until(lambda: port_file.exists() and port_file.read_text().strip())
            with (
                socket.create_connection(("127.0.0.1", int(port)), timeout=180) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()
