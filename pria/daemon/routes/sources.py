"""Browsers, imports and feeds."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Body, Header, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from pria.assistant.accounts import connections
from pria.assistant.history import scanning
from pria.assistant.news import feed_list, feeds, preferences
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.daemon.routes.downloads import download
from pria.daemon.routes.replies import PageCount
from pria.daemon.uploads import received
from pria.model.feeds import FeedStatus
from pria.model.imports import ImportReport

router = APIRouter(tags=["sources"])

Url = Annotated[str, Body(embed=True)]
_RAW_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}
}


class Sources(TypedDict):
    history: list[scanning.SourceStatus]
    feeds: list[FeedStatus]
    accounts: list[connections.AccountStatus]
    edition: str
    editions: list[preferences.GoogleEdition]
    languages: list[str]
    suggested: list[str]
    """The ids of feeds that the user often reads."""


class Removed(TypedDict):
    removed: bool


class ChosenEdition(TypedDict):
    edition: str


class ChosenLanguages(TypedDict):
    languages: list[str]


@router.get("/sources")
def get_sources(context: ContextDep) -> Sources:
    return {
        "history": scanning.list_sources(context),
        "feeds": feed_list.list_feeds(context),
        "accounts": connections.list_accounts(context),
        "edition": context.settings.feeds.edition,
        "editions": preferences.editions(),
        "languages": context.settings.feeds.languages,
        "suggested": feed_list.most_read_feeds(context),
    }


@router.post("/feeds")
def add_feed(url: Url, context: ContextDep) -> feeds.Added:
    """Follow a feed, given its address or its site's."""
    return feeds.add_feed_url(context, url)


@router.post("/feeds/remove")
def remove_feed(url: Url, context: ContextDep) -> Removed:
    feeds.remove_feed(context, url)
    return {"removed": True}


@router.get(
    "/feeds/opml", response_class=Response, responses={200: {"content": {"text/x-opml": {}}}}
)
def export_opml(context: ContextDep) -> Response:
    return download(feeds.export_opml(context), "pria.opml", "text/x-opml")


@router.post("/feeds/opml", openapi_extra=_RAW_BODY)
async def add_opml(request: Request, context: ContextDep, daemon: DaemonDep) -> feeds.Added:
    report = await run_in_threadpool(feeds.add_opml, context, await request.body())
    daemon.jobs.start("refresh")
    return report


@router.put("/edition")
def set_edition(
    code: Annotated[str, Body(embed=True)], context: ContextDep, daemon: DaemonDep
) -> ChosenEdition:
    preferences.set_edition(context, code)
    daemon.jobs.start("refresh")
    return {"edition": code}


@router.put("/languages")
def set_languages(
    languages: Annotated[list[str], Body(embed=True, max_length=20)],
    context: ContextDep,
    daemon: DaemonDep,
) -> ChosenLanguages:
    preferences.set_languages(context, languages)
    daemon.jobs.start("refresh")
    return {"languages": context.settings.feeds.languages}


@router.post("/imports", openapi_extra=_RAW_BODY)
async def import_file(
    request: Request,
    context: ContextDep,
    daemon: DaemonDep,
    x_file_name: Annotated[str, Header()] = "upload",
) -> ImportReport:
    """Import the history, archive or export that is the request's body.

    A file's name can be personal, so it comes percent-encoded in a header and not in the URL.
    """
    async with received(request, daemon.home, unquote(x_file_name)) as path:
        report: ImportReport = await run_in_threadpool(daemon.ask, "import", path=str(path))
    if any(
        not feed["fetched_at"] and not feed["builtin"] for feed in feed_list.list_feeds(context)
    ):
        daemon.jobs.start("refresh")
    return report


@router.delete("/imports/{id}")
def undo_import(id: Annotated[int, Path(ge=0, lt=2**53)], context: ContextDep) -> PageCount:
    from pria.assistant.history import (
        importing,  # Its readers are too large to keep loaded for this.
    )

    pages = importing.undo_import(context, id)
    return {"pages": pages}
