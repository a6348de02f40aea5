"""Finding again what was read."""

from typing import Annotated

from fastapi import APIRouter, Body

from pria.daemon.routes.dependencies import DaemonDep
from pria.model.pages import Found

router = APIRouter(tags=["recall"])


@router.post("/search")
def search(text: Annotated[str, Body(embed=True)], daemon: DaemonDep) -> list[Found]:
    """Find pages that were read. A POST, so that the words stand in no URL."""
    found: list[Found] = daemon.ask("search", query=text)
    return found
