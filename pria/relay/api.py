"""The mailbox API, which the relay and the laptop both serve."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Header, HTTPException, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from pria.relay.limits import UPLOAD_SECONDS
from pria.relay.mailboxes import Mailboxes, Slot
from pria.relay.rate import RateLimit

ENVELOPE_TYPE = "application/octet-stream"

MailboxId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]


async def _bearer(authorization: Annotated[str, Header()] = "") -> str:
    return authorization.removeprefix("Bearer ")


Token = Annotated[str, Depends(_bearer)]


def refusal() -> HTTPException:
    """One answer for a wrong token and for a missing mailbox, so that none can be found."""
    return HTTPException(401, "No such mailbox, or not yours.", {"WWW-Authenticate": "Bearer"})


def mailbox_routes(mailboxes: Mailboxes) -> APIRouter:
    rate = RateLimit()

    async def admit(request: Request, mailbox: MailboxId, slot: Slot, token: Token) -> None:
        writing = request.method == "PUT"
        if not await run_in_threadpool(mailboxes.admits, mailbox, token, slot, writing):
            raise refusal()
        # Counted after admission, so that a stranger cannot use up a phone's allowance.
        if not rate.allows((mailbox, slot, writing)):
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})

    router = APIRouter(prefix="/v1/mailboxes/{mailbox}/{slot}", dependencies=[Depends(admit)])

    @router.put("", status_code=204)
    async def deliver(request: Request, mailbox: MailboxId, slot: Slot) -> None:
        envelope = await read_exactly(request, slot.size)
        await run_in_threadpool(mailboxes.put, mailbox, slot, envelope)

    @router.get("")
    def collect(mailbox: MailboxId, slot: Slot) -> Response:
        if not (waiting := mailboxes.get(mailbox, slot)):
            return Response(status_code=204)
        return Response(waiting.envelope, 200, {"Age": str(int(waiting.age))}, ENVELOPE_TYPE)

    @router.delete("", status_code=204)
    def acknowledge(mailbox: MailboxId, slot: Slot, if_match: Annotated[str, Header()]) -> None:
        mailboxes.acknowledge(mailbox, slot, if_match.strip('"'))

    return router


async def read_exactly(request: Request, size: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > size:
                    raise HTTPException(413, f"Send exactly {size} bytes.", {"Connection": "close"})
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, "The upload did not finish.", {"Connection": "close"}) from error
    if len(body) < size:
        raise HTTPException(400, f"Send exactly {size} bytes.")
    return bytes(body)
