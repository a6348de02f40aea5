"""How the daemon is doing, and asking it to work."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from pria.assistant.status import Status, status
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.model.jobs import Activity

router = APIRouter(tags=["health"])


class DaemonStatus(Status):
    job: Activity | None
    job_error: str | None


class Started(TypedDict):
    started: bool


class Address(TypedDict):
    url: str


@router.get("/status")
def get_status(context: ContextDep, daemon: DaemonDep) -> DaemonStatus:
    """What `pria status` shows, and the progress of the job in hand."""
    job = daemon.jobs.activity
    return {**status(context), "job": job, "job_error": daemon.jobs.error}


@router.post("/refresh", status_code=202)
def refresh(daemon: DaemonDep) -> Started:
    """Start one whole cycle. `/status` shows its progress."""
    daemon.jobs.start("look_for_news")
    return {"started": True}


@router.post("/demo")
def start_demo(daemon: DaemonDep) -> Address:
    """Start the demo in a throwaway home, and return an address that signs in to it."""
    return {"url": daemon.demo.sign_in_url()}
