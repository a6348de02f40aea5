"""What left the machine, what was kept, and taking it back."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response

from pria.assistant.history import deleting
from pria.assistant.privacy import erasing, forgetting, rules
from pria.assistant.privacy.preview import Action, loss_from
from pria.assistant.privacy.report import PrivacyReport, report
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.daemon.routes.downloads import download
from pria.daemon.routes.replies import PageCount
from pria.model.losses import Loss

router = APIRouter(prefix="/privacy", tags=["privacy"])


class Erased(PrivacyReport):
    erased: Loss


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


@router.post("/preview")
def preview(
    action: Annotated[Action, Body()], context: ContextDep, target: Annotated[str, Body()] = ""
) -> Loss:
    """What a control would take away. Nothing is changed."""
    return loss_from(context, action, target)


@router.post("/forget")
def forget(target: Annotated[str, Body(embed=True)], context: ContextDep) -> Loss:
    """Forget a page, given its address, or a whole site, given its bare name."""
    return forgetting.forget(context, target)


@router.post("/allow")
def allow_again(target: Annotated[str, Body(embed=True)], context: ContextDep) -> PrivacyReport:
    """Learn from future visits to something forgotten, given as it was or by its id."""
    forgetting.allow_again(context, target)
    return report(context)


@router.post("/held")
def settle_held(
    erase: Annotated[bool, Body()],
    context: ContextDep,
    question: Annotated[str | None, Body()] = None,
    always: Annotated[bool, Body()] = False,
) -> PageCount:
    """Erase or keep the hidden pages of one question, or of all."""
    if erase:
        return {"pages": deleting.erase_held(context, question).pages}
    return {"pages": deleting.keep_held(context, question, always)}


@router.delete("/held/always")
def ask_again(context: ContextDep) -> PrivacyReport:
    """Ask again whenever a browser is cleared."""
    deleting.ask_again(context)
    return report(context)


@router.get(
    "/export", response_class=Response, responses={200: {"content": {"application/json": {}}}}
)
def export_everything(daemon: DaemonDep) -> Response:
    return download(daemon.ask("export"), "pria.json", "application/json")


@router.post("/erase")
def erase(
    confirm: Annotated[Literal["erase"], Body()],
    context: ContextDep,
    everything: Annotated[bool, Body()] = False,
) -> Erased:
    """Erase the reading, or with `everything` also saves, feeds and accounts. Learning pauses."""
    loss = erasing.erase(context, "everything" if everything else "reading")
    return {**report(context), "erased": loss}
