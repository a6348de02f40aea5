"""The daemon's state, and what it does each minute."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from pria.assistant.context import Context
from pria.clock import MINUTE, Clock
from pria.daemon.child import Child
from pria.daemon.demo_launcher import DemoLauncher
from pria.daemon.jobs import Jobs
from pria.daemon.phone.link import PhoneLink
from pria.errors import PriaError, advice_for
from pria.home import Home
from pria.process_settings import release_memory
from pria.store.opening import open_store
from pria.store.staleness import is_overtaken


class Daemon:
    def __init__(self, home: Home, now: Clock = time.time) -> None:
        self.home, self.now = home, now
        self._store, self._store_turn = open_store(home), threading.Lock()
        self.jobs = Jobs(home, now)
        self.phone = PhoneLink(home, now, self)
        self.demo = DemoLauncher()
        self.browser_token = secrets.token_urlsafe(32)
        """What a signed-in browser holds. It is never stored, so it ends with the daemon."""
        self._answerer = Child(home, now)
        self._asked_at = 0.0
        self.was_used = False

    @contextmanager
    def context(self) -> Iterator[Context]:
        with closing(self._store.sibling()) as store:
            yield Context(self.home, store, self.now)

    def ask(self, job: str, **arguments: object) -> Any:
        """Heavy work that someone is waiting for. It does not queue behind background jobs."""
        self._asked_at = time.monotonic()
        return self._answerer.call(job, **arguments)

    @property
    def is_working(self) -> bool:
        return self.jobs.activity is not None

    def follow_change(self, context: Context) -> None:
        """In the background, and only if there is work: most changes leave none."""
        if is_overtaken(context.store):
            self.jobs.start("follow_change")

    def start_phone_link(self) -> None:
        """A phone's port that is taken must not keep the laptop's app from starting."""
        try:
            self.phone.start()
        except (PriaError, OSError) as error:
            self.jobs.error = advice_for(error)

    def tick(self) -> None:
        if time.monotonic() - self._asked_at > MINUTE:
            self._answerer.rest()
        if self.was_used:
            self.was_used = False
            release_memory()
        try:
            # Opening a connection would be most of a quiet minute's work.
            with self._store_turn:
                context = Context(self.home, self._store, self.now)
                self.jobs.start_due(context)
                has_phones = self.phone.is_in_use(context)
            if has_phones:
                self.phone.tick()
        except (PriaError, OSError) as error:
            self.jobs.error = advice_for(error)

    def close(self) -> None:
        self.jobs.close()
        self._answerer.close()
        self.demo.close()
        self.phone.stop()
        with self._store_turn:
            self._store.close()
