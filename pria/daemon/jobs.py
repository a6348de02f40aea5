"""Background jobs: which are due, and running them one at a time."""

import threading

from pria.assistant import timetable
from pria.assistant.context import Context
from pria.clock import HOUR, MINUTE, Clock
from pria.daemon.child import Child
from pria.errors import advice_for
from pria.history.scratch import sweep
from pria.home import Home
from pria.model.jobs import Activity

FIRST_RETRY = 2 * MINUTE

# A refresh includes the other two, so it is considered first.
_JOB_FOR: dict[timetable.Work, str] = {"feeds": "refresh", "rebuild": "catch_up", "history": "scan"}


class Jobs:
    def __init__(self, home: Home, now: Clock) -> None:
        self._home, self._now = home, now
        self._child = Child(home, now)
        self._waiting: list[str] = []
        self._runner: threading.Thread | None = None
        self._lock = threading.Lock()
        self._failures: dict[str, tuple[int, float]] = {}
        self.error: str | None = None

    @property
    def activity(self) -> Activity | None:
        between_jobs = Activity(name="", step="Starting", done=0, total=0)
        return self._child.activity or (between_jobs if self._runner else None)

    def start_due(self, context: Context) -> None:
        if self._runner:
            return
        for work, job in _JOB_FOR.items():
            if timetable.is_due(context, work) and not self._is_resting(job):
                self.start(job)
                return

    def start(self, job: str) -> None:
        with self._lock:
            if job not in self._waiting:
                self._waiting.append(job)
            if not self._runner:
                self._runner = threading.Thread(target=self._run_waiting, daemon=True)
                self._runner.start()

    def wait(self) -> None:
        if runner := self._runner:
            runner.join()

    def close(self) -> None:
        self._child.close()
        self.wait()

    def _run_waiting(self) -> None:
        while job := self._next():
            count, _ = self._failures.pop(job, (0, 0))
            if not self._succeeds(job):
                self._failures[job] = (count + 1, self._now())

    def _succeeds(self, job: str) -> bool:
        try:
            try:
                outcome = self._child.call(job)
            finally:
                self._child.rest()
                sweep(self._home.scratch_dir)
        except Exception as error:  # Whatever it is, later jobs must still run.
            self.error = advice_for(error)
            return False
        self.error = None
        return not (outcome and outcome.get("offline"))

    def _next(self) -> str | None:
        with self._lock:
            if self._waiting:
                return self._waiting.pop(0)
            self._runner = None
            return None

    def _is_resting(self, job: str) -> bool:
        """After a failure, wait twice as long each time, up to an hour."""
        if job not in self._failures:
            return False
        count, failed_at = self._failures[job]
        return 0 <= self._now() - failed_at < min(FIRST_RETRY * 2 ** (count - 1), HOUR)
