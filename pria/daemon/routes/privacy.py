"""What left the machine, what was kept, and taking it back."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response

from pria.assistant.history import scanning
from pria.assistant.privacy import forgetting, rules
from pria.assistant.privacy.report import PrivacyReport, report
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.daemon.routes.downloads import download
from pria.daemon.routes.replies import PageCount

router = APIRouter(prefix="/privacy", tags=["privacy"])


@router.get("")
def get_privacy(context: ContextDep) -> PrivacyReport:
    return report(context)


@router.put("/paused")
def set_paused(paused: Annotated[bool, Body(embed=True)], context: ContextDep) -> PrivacyReport:
    rules.set_paused(context, paused)
    return report(context)


@router.put("/excluded")
def set_excluded(
    site: Annotated[str, Body()],
    excluded: Annotated[bool, Body()],
    context: ContextDep,
) -> PrivacyReport:
    forgetting.set_excluded(context, site, excluded)
    return report(context)


@router.post("/forget")
def forget(target: Annotated[str, Body(embed=True)], context: ContextDep) -> PageCount:
    """Forget a page or a whole site."""
    pages = forgetting.forget(context, target)
    return {"pages": pages}


@router.post("/held")
def settle_held(erase: Annotated[bool, Body(embed=True)], context: ContextDep) -> PageCount:
    """Erase or keep the pages that vanished from a browser all at once."""
    pages = scanning.settle_held(context, erase)
    return {"pages": pages}


@router.get(
    "/export", response_class=Response, responses={200: {"content": {"application/json": {}}}}
)
def export_everything(daemon: DaemonDep) -> Response:
    return download(daemon.ask("export"), "pria.json", "application/json")


@router.post("/erase")
def erase_everything(
    confirm: Annotated[Literal["erase"], Body(embed=True)], context: ContextDep
) -> PrivacyReport:
    """Erase everything that PrIA has learnt, and pause learning."""
    forgetting.erase_everything(context)
    return report(context)
