"""How a command gets phones seen to at once, with or without a running daemon."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException

from pria.assistant import access
from pria.assistant.context import Context
from pria.assistant.locks import daemon_is_running
from pria.assistant.phone.rounds import make_round
from pria.daemon.phone.link import PhoneLink
from pria.errors import ServiceError


@contextmanager
def phone_link(context: Context) -> Iterator[Callable[[], None]]:
    """Gives a function that syncs. While no daemon runs, this process listens in its place."""
    own: PhoneLink | None = None

    def sync() -> None:
        nonlocal own
        if daemon_is_running(context.home):
            if own:
                own.stop()
                own = None
            _ask_daemon(context)
        else:
            own = own or PhoneLink(context.home, context.now)
            own.tick()

    try:
        yield sync
    finally:
        if own:
            own.stop()


def pass_on_changes(context: Context) -> None:
    if daemon_is_running(context.home):
        _ask_daemon(context)
    else:
        make_round(context)


def _ask_daemon(context: Context) -> None:
    """This stays on loopback, so it is no business of the gateway, its proxy or its ledger."""
    host = access.daemon_origin(context).removeprefix("http://")
    headers = {"Authorization": f"Bearer {access.token(context, 'api')}"}
    try:
        with closing(HTTPConnection(host, timeout=120)) as connection:
            connection.request("POST", "/api/v1/phone/sync", headers=headers)
            reply = connection.getresponse()
            if reply.status != 204:
                raise ServiceError(json.load(reply)["detail"])
    except (OSError, HTTPException, ValueError) as error:
        raise ServiceError("PrIA is running but did not answer. Try again shortly.") from error
