"""The demo beside the user's own PrIA, in its own process and home."""

import subprocess
import sys
import threading

from pria.errors import ServiceError


class DemoLauncher:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()

    def sign_in_url(self) -> str:
        """Start the demo afresh, and wait until it listens."""
        with self._lock:
            self.close()
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "pria", "demo", "--no-browser"],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            assert process.stdout
            line = ""
            for line in process.stdout:
                if "/#code=" in line:
                    return line.split()[-1]
            raise ServiceError(f"The demo could not start. {line.removeprefix('Error: ').strip()}")

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.terminate()
            process.communicate()
