"""The key in a real Secret Service: GNOME Keyring, on a bus of the test's own."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.cli import pria
from tests.support.daemon import wait_until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("gnome-keyring-daemon"), reason="needs GNOME Keyring"),
]

# It starts no service by itself, so the keyring is there only when the test says.
BUS = """<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""
HAS_KEYRING = "import secretstorage as s; exit(not s.check_service_availability(s.dbus_init()))"
SERVICE = """
from pria.daemon import server
from pria.home import Home
server.KEYRING_RETRY_SECONDS = 0.2
server.wait_for_key(Home.of_user(), lambda line: print(line, flush=True))
"""


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def desktop(tmp_path):
    """The environment of a login with a bus, and no keyring yet."""
    (tmp_path / "bus.conf").write_text(BUS)
    with running("dbus-daemon", "--print-address", f"--config-file={tmp_path}/bus.conf") as bus:
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        yield kept | {
            "HOME": str(tmp_path),
            "XDG_RUNTIME_DIR": str(tmp_path),
            "DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip(),
        }


@contextmanager
def keyring(desktop, unlocked):
    command = ["gnome-keyring-daemon", "--foreground", "--components=secrets"]
    with running(*command, *["--unlock"] * unlocked, stdin=subprocess.PIPE, env=desktop) as daemon:
        daemon.stdin.write("login password")
        daemon.stdin.close()
        asking = [sys.executable, "-c", HAS_KEYRING]
        wait_until(lambda: not subprocess.run(asking, env=desktop).returncode)
        yield


def test_a_service_waits_through_an_absent_and_a_locked_keyring(desktop, tmp_path):
    with keyring(desktop, unlocked=True):
        token = pria("token", env=desktop).stdout
    with running(sys.executable, "-c", SERVICE, env=desktop) as service:
        assert "Waiting" in service.stdout.readline()
        with keyring(desktop, unlocked=False):
            assert "Unlock" in pria("token", check=False, env=desktop).stderr
        assert service.poll() is None
        with keyring(desktop, unlocked=True):
            assert service.wait(120) == 0
            assert pria("token", env=desktop).stdout == token
    assert not list(tmp_path.rglob("store.key"))
