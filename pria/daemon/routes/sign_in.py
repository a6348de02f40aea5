"""The two routes that take a credential other than the API's token."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from fastapi.security import HTTPBasic, HTTPBasicCredentials
from typing_extensions import TypedDict

from pria.assistant import access
from pria.assistant.edition.atom import digest_as_atom
from pria.daemon.guard import is_another_account
from pria.daemon.routes.dependencies import BearerDep, ContextDep, DaemonDep

router = APIRouter(tags=["sign-in"])


class BrowserToken(TypedDict):
    token: str


@router.post("/sign-in")
def sign_in(
    code: Annotated[str, Body(embed=True, max_length=100)],
    request: Request,
    daemon: DaemonDep,
    context: ContextDep,
) -> BrowserToken:
    """Trade a single-use code from `pria open` for a token that lasts as long as the daemon."""
    stranger = request.client and is_another_account(request.client.port, request.url.port or 0)
    if stranger or not access.redeem_code(context, code):
        raise HTTPException(401, "That sign-in address is used up. Run `pria open` for another.")
    return {"token": daemon.browser_token}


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
    """The digest for a feed reader. `pria atom` prints its token, which opens nothing else."""
    offered = basic.password if basic else bearer.credentials if bearer else ""
    if not (access.is_token(context, "atom", offered) or access.is_token(context, "api", offered)):
        raise HTTPException(
            401,
            "`pria atom` prints this feed's password.",
            {"WWW-Authenticate": 'Basic realm="PrIA"'},
        )
    return Response(digest_as_atom(context), media_type="application/atom+xml")
