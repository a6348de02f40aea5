"""The daemon's end of a worker process."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from pria import errors
from pria.clock import Clock
from pria.errors import PriaError
from pria.home import Home
from pria.model.jobs import Activity


class Child:
    """Starts on the first call, and keeps its models loaded until it is stopped."""

    def __init__(self, home: Home, now: Clock) -> None:
        self._home, self._now = home, now
        self._process: subprocess.Popen[str] | None = None
        self._turn = threading.Lock()
        self._closed = False
        self.activity: Activity | None = None

    def call(self, job: str, **arguments: Any) -> Any:
        request = {"job": job, "arguments": arguments, "clock_offset": self._now() - time.time()}
        with self._turn:
            self.activity = {"name": job, "step": "Starting", "done": 0, "total": 0}
            try:
                return self._converse(request)
            finally:
                self.activity = None

    def rest(self) -> None:
        """End the process unless it is at work."""
        if self._turn.acquire(blocking=False):
            try:
                self._end()
            finally:
                self._turn.release()

    def close(self) -> None:
        """End it now. Each step of a job is a transaction, so nothing is lost."""
        self._closed = True
        if process := self._process:
            process.kill()
        with self._turn:
            self._end()

    def _converse(self, request: dict[str, Any]) -> Any:
        if self._closed:
            raise PriaError("PrIA is stopping.")
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        with suppress(OSError):
            print(json.dumps(request), file=process.stdin, flush=True)
        for line in process.stdout:
            if not line.endswith("\n"):
                break
            match json.loads(line):
                case {"progress": {"step": step, "done": done, "total": total}}:
                    self.activity = Activity(name=request["job"], step=step, done=done, total=total)
                case {"result": result}:
                    return result
                case {"error": message, "kind": kind}:
                    raise getattr(errors, kind)(message)
        self._end()
        raise PriaError("Background work was cut short. PrIA will try it again.")

    def _start(self) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "pria.daemon.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | ({"PRIA_HOME": str(self._home.root)} if self._home.root else {}),
            start_new_session=True,  # Ctrl-C is for the daemon, which then ends its children.
        )

    def _end(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()
