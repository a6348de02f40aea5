"""Pair, rename and revoke phones, and choose their relay."""

from typing import Annotated

from fastapi import APIRouter, Body
from typing_extensions import TypedDict

from pria.assistant.phone import paired, pairing, setup
from pria.daemon.routes.dependencies import ContextDep, DaemonDep

router = APIRouter(prefix="/phone", tags=["phone"])


class PairingPage(pairing.PairingCode):
    pictures: dict[str, list[str]]
    """The rows of each QR code, with 1 for a dark square."""


class PairingCheck(TypedDict):
    outcome: pairing.Outcome


@router.get("")
def get_phones(context: ContextDep) -> paired.Overview:
    return paired.overview(context)


@router.post("/pairing")
def invite(context: ContextDep, daemon: DaemonDep) -> PairingPage:
    """A code that pairs one phone, within ten minutes."""
    code = pairing.invite(context)
    daemon.phone.tick()
    pictures = {"code": _qr_rows(code["url"])}
    if code["certificate"]:
        pictures["certificate"] = _qr_rows(code["certificate"]["url"])
    return {**code, "pictures": pictures}


def _qr_rows(text: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make(text, micro=False).matrix]


@router.post("/pairing/check")
def check_pairing(
    id: Annotated[str, Body(embed=True)], context: ContextDep, daemon: DaemonDep
) -> PairingCheck:
    """Look for the phone's answer now. It is "admitted" if it has answered, but not finished."""
    daemon.phone.tick()
    return {"outcome": pairing.outcome(context, id)}


@router.post("/sync", status_code=204)
def sync_now(daemon: DaemonDep) -> None:
    """Go to the relay now, and act on any change that a command has made."""
    daemon.phone.sync_now()


@router.put("/devices/{device_id}")
def rename(
    device_id: int, name: Annotated[str, Body(embed=True)], context: ContextDep
) -> paired.Overview:
    paired.rename(context, str(device_id), name)
    return paired.overview(context)


@router.delete("/devices/{device_id}")
def revoke(device_id: int, context: ContextDep, daemon: DaemonDep) -> paired.Overview:
    paired.revoke(context, str(device_id))
    daemon.phone.tick()
    return paired.overview(context)


@router.put("/relay")
def use_relay(
    url: Annotated[str, Body()],
    secret: Annotated[str, Body()],
    context: ContextDep,
    daemon: DaemonDep,
) -> paired.Overview:
    setup.use_relay(context, url, secret)
    daemon.phone.tick()
    return paired.overview(context)


@router.delete("/relay")
def drop_relay(context: ContextDep, daemon: DaemonDep) -> paired.Overview:
    setup.drop_relay(context)
    daemon.phone.tick()
    return paired.overview(context)
