"""Run the daemon: claim the home and the port, then serve until told to stop."""

import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler
from filelock import Timeout

from pria.assistant import access, remembered_browsers
from pria.assistant.context import open_context
from pria.assistant.locks import daemon_lock
from pria.daemon.api import create_app
from pria.daemon.app_files import security_headers
from pria.daemon.daemon import Daemon
from pria.daemon.quiet_server import QuietServer
from pria.errors import KeyUnavailableError, ServiceError
from pria.home import Home
from pria.relay.listening import listen, server_config

KEYRING_RETRY_SECONDS = 10


def serve(home: Home, port: int, on_ready: Callable[[str], None]) -> None:
    """`on_ready` gets an address that signs a browser in."""
    with (
        _only_instance(home),
        _listen(home, port) as listener,
        closing(Daemon(home)) as daemon,
    ):
        port = listener.getsockname()[1]
        config = server_config(create_app(daemon, port), security_headers(), lifespan="off")
        with daemon.context() as context:
            access.PORT.put(context.store, port)
            url = access.sign_in_url(context)
        daemon.start_phone_link()
        server = QuietServer(config)
        # From here a signal only asks: an exception could land in the middle of starting up.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, frame: server.stop())
        with _ticking(daemon):
            on_ready(url)
            server.run([listener])


def wait_for_key(home: Home, tell: Callable[[str], None]) -> None:
    """At login a service can start before the keyring is unlocked."""
    told = False
    while True:
        try:
            with open_context(home):
                return
        except KeyUnavailableError as error:
            if not told:
                tell(f"{error} Waiting for it.")
                told = True
            time.sleep(KEYRING_RETRY_SECONDS)


def _listen(home: Home, port: int) -> socket.socket:
    try:
        return listen("127.0.0.1", port, "Choose another with --port.")
    except ServiceError:
        # Whatever holds the port may have served a page of its own, which is still open.
        with open_context(home) as context:
            remembered_browsers.forget_at(context, port)
        raise


@contextmanager
def _only_instance(home: Home) -> Iterator[None]:
    lock = daemon_lock(home)
    try:
        lock.acquire(timeout=1)
    except Timeout as error:
        raise ServiceError("PrIA is already running. `pria open` shows it.") from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _ticking(daemon: Daemon) -> Iterator[None]:
    scheduler = BackgroundScheduler(timezone=UTC)
    scheduler.add_job(
        daemon.tick,
        "interval",
        minutes=1,
        next_run_time=datetime.now(UTC),
        misfire_grace_time=None,
        coalesce=True,
    )
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
