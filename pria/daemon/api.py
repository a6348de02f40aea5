"""The local API and the app, assembled."""

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from pria import __version__
from pria.daemon.app_files import app_files
from pria.daemon.daemon import Daemon
from pria.daemon.guard import Guard
from pria.daemon.routes import (
    edition,
    extension,
    health,
    interests,
    phone,
    privacy,
    recall,
    sign_in,
    sites,
    sources,
)
from pria.daemon.routes.dependencies import follow_change, require_token
from pria.errors import (
    FeedError,
    HistoryError,
    InputError,
    LimitError,
    NetworkError,
    NotFoundError,
    PriaError,
    SyncError,
    advice_for,
)

PREFIX = "/api/v1"

_STATUSES = {
    NotFoundError: 404,
    LimitError: 413,
    InputError: 400,
    FeedError: 400,
    HistoryError: 400,
    SyncError: 409,
    NetworkError: 424,
}


class Problem(BaseModel):
    detail: str


def create_app(daemon: Daemon, port: int) -> FastAPI:
    app = FastAPI(
        title="PrIA",
        version=__version__,
        openapi_url=f"{PREFIX}/openapi.json",
        # The interactive pages load scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
    )
    app.state.daemon = daemon
    signed_in = APIRouter(
        dependencies=[Depends(require_token), Depends(follow_change, scope="function")]
    )
    for area in (edition, recall, interests, privacy, sources, sites, extension, phone, health):
        signed_in.include_router(area.router)
    app.include_router(signed_in, prefix=PREFIX)
    app.include_router(sign_in.router, prefix=PREFIX)
    app.include_router(extension.own_router, prefix=PREFIX)
    app.router.default = app_files()
    for kind in (PriaError, OSError):
        app.add_exception_handler(kind, _advise)
    app.add_exception_handler(RequestValidationError, _name_the_field)
    app.add_middleware(Guard, port, upload_path=f"{PREFIX}/imports")
    return app


def _advise(request: Request, error: Exception) -> JSONResponse:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
    return _problem(advice_for(error), status)


def _name_the_field(request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    problem = error.errors()[0]
    return _problem(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}.", 422)


def _problem(detail: str, status: int) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
