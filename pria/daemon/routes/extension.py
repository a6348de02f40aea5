"""The extension's own routes, which only its credential opens, and the app's for connecting it."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException, Request
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from pria.assistant.extension import connections, reports
from pria.daemon.routes.dependencies import BearerDep, ContextDep, DaemonDep, follow_change
from pria.daemon.routes.replies import PageCount
from pria.model.extension import Erasure, Extension, ListedExtension, Standing
from pria.model.recall import MAX_TEXT

MAX_ADDRESS = 100_000
MAX_DELETED = 2000

Address = Annotated[str, Field(max_length=MAX_ADDRESS)]


class OpenPage(BaseModel):
    url: Address
    title: str = Field(max_length=2000)
    at: float = Field(gt=0, allow_inf_nan=False, description="When it was opened, in Unix time.")
    seconds: float = Field(ge=0, le=10**7, description="How long it has been read.")


class PageText(BaseModel):
    url: Address
    text: str = Field(max_length=MAX_TEXT)


class Intention(BaseModel):
    url: Address
    action: Erasure


class Deleted(BaseModel):
    urls: list[str] = Field(max_length=MAX_DELETED)
    everything: bool


class Proof(TypedDict):
    signature: str


class Credential(TypedDict):
    credential: str


class Connection(TypedDict):
    id: int


class Preview(TypedDict):
    loss: str


class Kept(TypedDict):
    kept: bool


def _holder(context: ContextDep, bearer: BearerDep) -> Extension:
    if extension := connections.holder_of(context, bearer.credentials if bearer else ""):
        return extension
    advice = "Connect the extension in the app, under Sources."
    raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})


router = APIRouter(prefix="/extensions", tags=["extension"])
"""For the signed-in user."""
own_router = APIRouter(prefix="/extension", tags=["extension"])
_connected = APIRouter(dependencies=[Depends(_holder), Depends(follow_change, scope="function")])


@router.get("")
def list_extensions(context: ContextDep) -> list[ListedExtension]:
    return connections.connected(context)


@router.post("")
def connect(name: Annotated[str, Body(embed=True)], context: ContextDep) -> Credential:
    return {"credential": connections.connect(context, name)}


@router.delete("/{extension_id}", status_code=204)
def disconnect(extension_id: int, context: ContextDep) -> None:
    connections.disconnect(context, extension_id)


@own_router.post("/hello")
def prove_identity(
    challenge: Annotated[str, Body(embed=True, pattern=r"^[0-9a-f-]{16,64}$")],
    request: Request,
    context: ContextDep,
) -> Proof:
    """The extension sends nothing more until this is signed."""
    return {"signature": connections.prove_identity(context, request.url.port or 0, challenge)}


@_connected.post("/connection")
def check_connection(extension: Annotated[Extension, Depends(_holder)]) -> Connection:
    return {"id": extension.id}


@_connected.post("/visit")
def note_visit(page: OpenPage, daemon: DaemonDep, context: ContextDep) -> Standing:
    try:
        return reports.note_visit(context, **page.model_dump(), may_load_model=False)
    except reports.UndecidedError:
        standing: Standing = daemon.ask("visit", **page.model_dump())
        return standing


@_connected.post("/time")
def note_time(page: OpenPage, context: ContextDep) -> Standing:
    return reports.note_time(context, **page.model_dump())


@_connected.post("/text")
def note_text(page: PageText, context: ContextDep) -> Kept:
    return {"kept": reports.note_text(context, page.url, page.text)}


@_connected.post("/save")
def save(page: OpenPage, context: ContextDep) -> Standing:
    return reports.save(context, page.url, page.title)


@_connected.post("/preview")
def preview(intention: Intention, context: ContextDep) -> Preview:
    return {"loss": reports.preview(context, intention.url, intention.action)}


@_connected.post("/forget")
def forget(page: OpenPage, context: ContextDep) -> Standing:
    return reports.forget(context, page.url)


@_connected.post("/never")
def never(page: OpenPage, context: ContextDep) -> Standing:
    return reports.never(context, page.url)


@_connected.post("/deletions")
def note_deletions(deleted: Deleted, context: ContextDep) -> PageCount:
    return {"pages": reports.note_deletions(context, deleted.urls, deleted.everything)}


own_router.include_router(_connected)
