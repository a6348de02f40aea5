"""Fuzz the local API from its own OpenAPI description, on a demo home.

    PRIA_EXTRAS=dev,fuzz scripts/run python -m scripts.fuzz.api

The proxy is a loopback mock, so that no made-up address is ever contacted.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.demo import demo_home
from pria.settings import save_setting
from tests.support.daemon import running_daemon
from tests.support.web import RecordingProxy

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance,ignored_auth"
# Pairing opens a listener, and the demo starts another daemon.
LEFT_OUT = "/(phone/pairing|demo)$"
EXTENSIONS_OWN = "/extension/"


def fuzz(daemon, credential, *selection):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{daemon.url}/api/v1/openapi.json", "--seed", "1", *selection),
        *("--header", f"Authorization: Bearer {credential}", "--checks", CHECKS),
        *("--phases", "coverage,fuzzing", "--max-examples", "50", "--request-timeout", "60"),
    ]
    with TemporaryDirectory() as scratch:
        return subprocess.run(command, cwd=scratch).returncode


def main():
    with demo_home() as home, RecordingProxy() as proxy:
        save_setting(home.settings_file, "network", "proxy", proxy.url)
        with running_daemon(home) as daemon:
            daemon.wait_until_idle()
            connected = daemon.client.post("/extensions", json={"name": "Fuzzer"}).json()
            return max(
                fuzz(daemon, connected["credential"], "--include-path-regex", EXTENSIONS_OWN),
                fuzz(daemon, daemon.token, "--exclude-path-regex", LEFT_OUT),
            )


if __name__ == "__main__":
    sys.exit(main())
