"""From a name to a connection, however many of its addresses are dead."""

import socket
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import zip_longest
from typing import TypeVar

import httpcore

from pria.errors import NetworkError

# RFC 8305's delay before the next address is tried beside the last.
_HEAD_START = 0.25

Result = TypeVar("Result")
Dialled = tuple[str, httpcore.NetworkStream]


def resolve(host: str, port: int, seconds: float) -> list[str]:
    """IPv6 and IPv4 in turn, so that a broken route to either costs one head start."""
    try:
        look_up = partial(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
        found = list(dict.fromkeys(str(place[4][0]) for place in _begin(look_up).result(seconds)))
    except (socket.gaierror, UnicodeError) as error:
        raise NetworkError(f"Cannot find {host}. Check the address and the connection.") from error
    first = [address for address in found if (":" in address) == (":" in found[0])]
    second = [address for address in found if address not in first]
    return [address for pair in zip_longest(first, second) for address in pair if address]


def dial(addresses: list[str], port: int, seconds: float) -> Dialled:
    """The first address that answers, and its connection."""
    if len(addresses) == 1:
        return _connect(addresses[0], port, seconds)
    waiting, pending = addresses[::-1], set[Future[Dialled]]()
    try:
        while True:
            if waiting:
                pending.add(_begin(partial(_connect, waiting.pop(), port, seconds)))
            done, _ = wait(pending, _HEAD_START if waiting else None, FIRST_COMPLETED)
            for attempt in done:
                pending.remove(attempt)
                if not attempt.exception() or not (waiting or pending):
                    return attempt.result()
    finally:
        for attempt in pending:
            attempt.add_done_callback(_hang_up)


def _connect(address: str, port: int, seconds: float) -> Dialled:
    return address, httpcore.SyncBackend().connect_tcp(address, port, seconds)


def _hang_up(attempt: Future[Dialled]) -> None:
    if not attempt.exception():
        attempt.result()[1].close()


def _begin(work: Callable[[], Result]) -> Future[Result]:
    """In a thread that can be left behind, since the system's resolver takes no timeout."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome
