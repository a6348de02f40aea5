"""The profile: seeing it and steering it."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from pria.assistant.profile import interests
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.daemon.routes.downloads import download
from pria.model.losses import Loss
from pria.model.profile import Interests

router = APIRouter(prefix="/interests", tags=["interests"])


@router.get("")
def get_interests(context: ContextDep, daemon: DaemonDep) -> Interests:
    """Interests with their trends, a picture of the graph, and starters to pick."""
    if interests.map_is_stale(context):
        daemon.ask("interests")
    described = interests.describe(context)
    described["working"] |= daemon.is_working
    return described


@router.post("/change")
def change_interest(
    id: Annotated[str, Body()],
    change: Annotated[interests.Change, Body()],
    context: ContextDep,
    daemon: DaemonDep,
) -> Interests:
    if change == "forget":
        daemon.ask("interests", every_page=True)
    interests.change(context, id, change)
    return interests.describe(context)


@router.post("/preview")
def preview_forgetting(
    id: Annotated[str, Body(embed=True)], context: ContextDep, daemon: DaemonDep
) -> Loss:
    """What forgetting this interest would erase."""
    daemon.ask("interests", every_page=True)
    return interests.forget(context, id, dry_run=True)


@router.put("/starters")
def pick_starters(names: Annotated[list[str], Body(embed=True)], context: ContextDep) -> Interests:
    interests.pick_starters(context, names)
    return interests.describe(context)


@router.get(
    "/graphml", response_class=Response, responses={200: {"content": {"application/xml": {}}}}
)
def export_graphml(daemon: DaemonDep) -> Response:
    return download(daemon.ask("graphml"), "pria.graphml", "application/xml")
