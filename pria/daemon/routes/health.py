"""How the daemon is doing, and asking it to work."""

from typing import Any

from fastapi import APIRouter

from pria.assistant.status import status
from pria.daemon.routes.dependencies import ContextDep, DaemonDep

router = APIRouter(tags=["health"])


@router.get("/status")
def get_status(context: ContextDep, daemon: DaemonDep) -> dict[str, Any]:
    """What `pria status` shows, and the progress of the job in hand."""
    job = daemon.jobs.activity
    return {**status(context), "job": job, "job_error": daemon.jobs.error}


@router.post("/refresh", status_code=202)
def refresh(daemon: DaemonDep) -> dict[str, bool]:
    """Start one whole cycle. `/status` shows its progress."""
    daemon.jobs.start("refresh")
    return {"started": True}


@router.post("/demo")
def start_demo(daemon: DaemonDep) -> dict[str, str]:
    """Start the demo in a throwaway home, and return an address that signs in to it."""
    return {"url": daemon.demo.sign_in_url()}
