"""Signing in and out, and the Atom feed, which has a credential of its own."""

import hashlib
import secrets
from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from fastapi.security import HTTPBasic, HTTPBasicCredentials
from typing_extensions import TypedDict

from pria.assistant import access, remembered_browsers
from pria.assistant.edition.atom import digest_as_atom
from pria.daemon.guard import is_another_account
from pria.daemon.routes.dependencies import BearerDep, ContextDep, DaemonDep, require_token

router = APIRouter(tags=["sign-in"])


class BrowserToken(TypedDict):
    token: str
    key: str | None
    """Given for a code. Its HMAC-SHA256 of a later challenge, in hex, is a `proof`."""


@router.post("/sign-in")
def sign_in(
    request: Request,
    daemon: DaemonDep,
    context: ContextDep,
    code: Annotated[str, Body(max_length=100)] = "",
    proof: Annotated[str, Body(max_length=100)] = "",
) -> BrowserToken:
    """Trade a single-use code from `pria open` for a token that lasts as long as the daemon.

    A browser that did so before sends a proof instead. A refusal's `X-Challenge` is what to sign.
    """
    port = request.url.port or 0
    challenge = hashlib.sha256(daemon.browser_token.encode()).hexdigest()
    # "localhost" is also [::1], where another program can listen on the same port at any time.
    may_last = request.url.hostname == "127.0.0.1"
    if not (request.client and is_another_account(request.client.port, port)):
        if code.isascii() and code and access.redeem_code(context, code):
            key = remembered_browsers.remember(context, port) if may_last else None
            return {"token": daemon.browser_token, "key": key}
        if proof and remembered_browsers.recognise(context, port, challenge, proof):
            return {"token": daemon.browser_token, "key": None}
    advice = "That sign-in address is used up. Run `pria open` for another."
    raise HTTPException(401, advice, {"X-Challenge": challenge})


@router.delete("/sign-in", status_code=204, dependencies=[Depends(require_token)])
def sign_out(daemon: DaemonDep, context: ContextDep) -> None:
    """Sign every browser out."""
    remembered_browsers.forget_all(context)
    daemon.browser_token = secrets.token_urlsafe(32)


@router.get(
    "/digest.atom",
    response_class=Response,
    responses={200: {"content": {"application/atom+xml": {}}}},
)
def atom_feed(
    context: ContextDep,
    bearer: BearerDep,
    basic: Annotated[HTTPBasicCredentials | None, Depends(HTTPBasic(auto_error=False))],
) -> Response:
    """The edition for a feed reader. `pria atom` prints its token, which opens nothing else."""
    offered = basic.password if basic else bearer.credentials if bearer else ""
    if not (access.is_token(context, "atom", offered) or access.is_token(context, "api", offered)):
        raise HTTPException(
            401,
            "`pria atom` prints this feed's password.",
            {"WWW-Authenticate": 'Basic realm="PrIA"'},
        )
    return Response(digest_as_atom(context), media_type="application/atom+xml")
