"""The relay: the mailbox API, and the routes by which its owner's laptop makes mailboxes."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import anyio.to_thread
import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Header, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse

from pria.clock import HOUR
from pria.errors import LimitError, StoreError
from pria.relay.api import MailboxId, Token, mailbox_routes, refusal
from pria.relay.database import RelayDatabase
from pria.relay.listening import server_config

log = logging.getLogger(__name__)

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
}


def serve(database: RelayDatabase, listener: socket.socket) -> None:
    uvicorn.Server(server_config(relay_app(database), _HEADERS)).run([listener])


def relay_app(database: RelayDatabase) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # The database serves one request at a time, and each further thread would keep a heap.
        anyio.to_thread.current_default_thread_limiter().total_tokens = 1
        sweeper = asyncio.create_task(_expire_hourly(database))
        yield
        sweeper.cancel()

    # Without OpenAPI there are no documentation pages either: the relay serves no page at all.
    app = FastAPI(openapi_url=None, redirect_slashes=False, lifespan=lifespan)
    app.include_router(mailbox_routes(database))
    app.include_router(_owner_routes(database))
    app.add_exception_handler(LimitError, _no_room)
    app.add_exception_handler(StoreError, _no_room)
    # Any origin may ask: a token, never a cookie, is what admits a request.
    app.add_middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["GET", "PUT", "DELETE"],
        allow_headers=["Authorization", "If-Match"],
        max_age=2 * HOUR,
    )
    return app


def _owner_routes(database: RelayDatabase) -> APIRouter:
    def admit(token: Token) -> None:
        if not database.is_owner(token):
            raise refusal()

    router = APIRouter(prefix="/v1", dependencies=[Depends(admit)])

    @router.get("/owner", status_code=204)
    def check_secret() -> None:
        """Lets a laptop try the secret before it relies on it."""

    @router.put("/mailboxes/{mailbox}", status_code=204)
    def set_mailbox(
        mailbox: MailboxId,
        token_hash: Annotated[str, Header(pattern="^[0-9a-f]{64}$")],
        closed: Annotated[bool, Header()] = False,
    ) -> None:
        database.set_mailbox(mailbox, token_hash, closed)

    @router.delete("/mailboxes/{mailbox}", status_code=204)
    def delete_mailbox(mailbox: MailboxId) -> None:
        database.delete_mailbox(mailbox)

    return router


def _no_room(_: Request, error: Exception) -> JSONResponse:
    log.warning("%s", error)
    return JSONResponse({"detail": "The relay has no room."}, 507)


async def _expire_hourly(database: RelayDatabase) -> None:
    while True:
        try:
            await anyio.to_thread.run_sync(database.expire)
        except StoreError as error:
            log.warning("%s", error)
        await asyncio.sleep(HOUR)
