"""What routes are given, and the check of the token."""

import secrets
from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from pria.assistant import access, timetable
from pria.assistant.context import Context
from pria.daemon.daemon import Daemon


async def _daemon(request: Request) -> Daemon:
    daemon: Daemon = request.app.state.daemon
    return daemon


DaemonDep = Annotated[Daemon, Depends(_daemon)]


def _context(daemon: DaemonDep) -> Iterator[Context]:
    daemon.was_used = True
    with daemon.context() as context:
        yield context


ContextDep = Annotated[Context, Depends(_context)]
BearerDep = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(HTTPBearer(auto_error=False, description="`pria token` prints it.")),
]


def require_token(daemon: DaemonDep, context: ContextDep, bearer: BearerDep) -> None:
    offered = bearer.credentials if bearer else ""
    is_browser = secrets.compare_digest(offered.encode(), daemon.browser_token.encode())
    if not (is_browser or access.is_token(context, "api", offered)):
        raise HTTPException(
            401,
            "Run `pria open` to sign in, or `pria token` for a script's token.",
            {"WWW-Authenticate": "Bearer"},
        )


def follow_browsers(daemon: DaemonDep, context: ContextDep) -> Iterator[None]:
    """For requests that the latest visits bear on. The answer does not wait for the scan."""
    yield
    if timetable.may_lack_visits(context) and not daemon.is_working:
        daemon.jobs.start("scan")


def follow_change(request: Request, daemon: DaemonDep, context: ContextDep) -> Iterator[None]:
    yield
    if request.method != "GET":
        daemon.follow_change(context)
