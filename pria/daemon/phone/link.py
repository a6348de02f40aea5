"""Keeps phones up to date. Until one is invited, it opens no port and loads no server."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from pria.assistant.context import Context
from pria.assistant.phone.host import Command, Host
from pria.clock import Clock
from pria.home import Home
from pria.store import devices, invitations
from pria.store.opening import open_store

if TYPE_CHECKING:
    from pria.daemon.phone.listener import Listener


class PhoneLink:
    """Its methods may be called from any thread."""

    def __init__(self, home: Home, now: Clock = time.time, host: Host | None = None) -> None:
        self._home, self._now, self._host = home, now, host or Command()
        # Kept only to make siblings, so that no request from the network asks the keyring.
        self._store = open_store(home)
        self._store.close()
        self._listener: Listener | None = None
        self._listener_lock, self._round_lock = threading.Lock(), threading.Lock()
        self._round_at = -math.inf
        self._stopped = False

    def start(self) -> None:
        """Listen for phones, if any is paired or invited."""
        with self._context() as context:
            self._keep_listener(context)

    def is_in_use(self, context: Context) -> bool:
        return self._listener is not None or _has_phones(context)

    def tick(self) -> None:
        with self._context() as context:
            try:
                self._keep_listener(context)
            finally:  # The relay works even when the listener's port is taken.
                if _has_phones(context):
                    self._make_round(context)

    def sync_now(self) -> None:
        """A tick that does not wait for the next round to fall due."""
        self._round_at = -math.inf
        self.tick()

    def stop(self) -> None:
        with self._listener_lock:
            self._stopped = True
            self._close_listener()

    @contextmanager
    def _context(self) -> Iterator[Context]:
        with closing(self._store.sibling()) as store:
            yield Context(self._home, store, self._now)

    def _keep_listener(self, context: Context) -> None:
        with self._listener_lock:
            if self._stopped or not _has_phones(context):
                self._close_listener()
                return
            from pria.assistant.phone.direct import DirectMailboxes
            from pria.daemon.phone.listener import Listener, Plan

            plan = Plan.of(context)
            if not (self._listener and self._listener.plan == plan):
                self._close_listener()
                mailboxes = DirectMailboxes(self._context, self._host)
                self._listener = Listener(plan, mailboxes, context.now())
            codes = invitations.everything(context.store)
            self._listener.follow(is_pairing=any(code.is_open(context.now()) for code in codes))

    def _close_listener(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None

    def _make_round(self, context: Context) -> None:
        from pria.assistant.phone import morning, rounds

        with self._round_lock:
            is_due = abs(context.now() - self._round_at) >= rounds.ROUND_INTERVAL
            if is_due or rounds.cannot_wait(context):
                rounds.make_round(context)
                self._host.follow_change(context)
            if is_due:
                self._round_at = context.now()
                morning.notify_phones(context)


def _has_phones(context: Context) -> bool:
    return bool(devices.everyone(context.store) or invitations.everything(context.store))
