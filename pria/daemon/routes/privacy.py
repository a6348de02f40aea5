"""What left the machine, what was kept, and taking it back."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Response

from pria.assistant.history import scanning
from pria.assistant.privacy import forgetting, rules
from pria.assistant.privacy.report import report
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.daemon.routes.downloads import download

router = APIRouter(prefix="/privacy", tags=["privacy"])


@router.get("")
def get_privacy(context: ContextDep) -> dict[str, Any]:
    return report(context)


@router.put("/paused")
def set_paused(paused: Annotated[bool, Body(embed=True)], context: ContextDep) -> dict[str, Any]:
    rules.set_paused(context, paused)
    return report(context)


@router.put("/excluded")
def set_excluded(
    site: Annotated[str, Body()],
    excluded: Annotated[bool, Body()],
    context: ContextDep,
    daemon: DaemonDep,
) -> dict[str, Any]:
    forgetting.set_excluded(context, site, excluded)
    daemon.jobs.start("catch_up")
    return report(context)


@router.post("/forget")
def forget(
    target: Annotated[str, Body(embed=True)], context: ContextDep, daemon: DaemonDep
) -> dict[str, int]:
    """Forget a page or a whole site."""
    pages = forgetting.forget(context, target)
    daemon.jobs.start("catch_up")
    return {"pages": pages}


@router.post("/held")
def settle_held(
    erase: Annotated[bool, Body(embed=True)], context: ContextDep, daemon: DaemonDep
) -> dict[str, int]:
    """Erase or keep the pages that vanished from a browser all at once."""
    pages = scanning.settle_held(context, erase)
    daemon.jobs.start("catch_up")
    return {"pages": pages}


@router.get("/export")
def export_everything(daemon: DaemonDep) -> Response:
    return download(daemon.ask("export"), "pria.json", "application/json")


@router.post("/erase")
def erase_everything(
    confirm: Annotated[Literal["erase"], Body(embed=True)], context: ContextDep, daemon: DaemonDep
) -> dict[str, Any]:
    """Erase everything that PrIA has learnt, and pause learning."""
    forgetting.erase_everything(context)
    daemon.jobs.start("catch_up")
    return report(context)
