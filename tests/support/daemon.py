import os
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

from pria.assistant import access
from pria.assistant.context import open_context


def wait_until(condition, seconds=180):
    """A generous deadline, so that a hang fails and a busy machine does not."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return outcome


class RunningDaemon:
    def __init__(self, home, process, first_url):
        self.home, self.process, self.first_url = home, process, first_url
        self.url = first_url.partition("/#")[0]
        with open_context(home) as context:
            self.token = access.token(context, "api")
        self.client = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {self.token}"},
            timeout=120,
            trust_env=False,
        )

    def sign_in_url(self):
        with open_context(self.home) as context:
            return access.sign_in_url(context)

    def wait_until_idle(self):
        def settled_status():
            status = self.client.get("/status").raise_for_status().json()
            has_worked = status["last"]["history"] or status["job_error"]
            return has_worked and not status["job"] and status

        return wait_until(settled_status)


@contextmanager
def running_daemon(home, port=0, **options):
    """A real `pria up`. Paths given to its `client` are relative to /api/v1."""
    command = [sys.executable, "-m", "pria", "up", "--no-browser", "--port", str(port)]
    environment = os.environ | {"PRIA_HOME": str(home.root)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=environment, **options
    ) as process:
        try:
            line = process.stdout.readline()
            assert "#code=" in line, "the daemon did not start"
            daemon = RunningDaemon(home, process, line.split()[-1])
            with daemon.client:
                yield daemon
        finally:
            process.terminate()
