"""The digest, feedback, search and the blind test."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query

from pria.assistant.edition import blind
from pria.assistant.edition.actions import Action, apply_action
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.profile.derived import awaits_relearning
from pria.daemon.routes.dependencies import ContextDep, DaemonDep
from pria.model.cards import Card, Digest

router = APIRouter(tags=["edition"])

Count = Annotated[int, Query(ge=1, le=10_000, description="How many cards to return.")]


@router.get("/digest")
def get_digest(context: ContextDep, n: Count = 100) -> Digest:
    """The unread stories, best first."""
    return digest(context, n)


@router.post("/actions")
def act(action: Action, context: ContextDep, daemon: DaemonDep, n: Count = 100) -> Digest:
    """Open, like, dislike, save, mute or undo any of them. Returns the new order."""
    apply_action(context, action)
    if awaits_relearning(context.store):
        daemon.jobs.start("catch_up")
    return digest(context, n)


@router.get("/saved")
def get_saved(context: ContextDep) -> list[Card]:
    return saved_cards(context)


@router.post("/search")
def search(text: Annotated[str, Body(embed=True)], daemon: DaemonDep) -> Any:
    """Find pages that were read. A POST, so that the words stand in no URL."""
    return daemon.ask("search", query=text)


@router.get("/blind")
def get_blind_test(context: ContextDep) -> Any:
    return blind.current_test(context)


@router.post("/blind")
def start_blind_test(context: ContextDep) -> Any:
    return blind.new_test(context)


@router.post("/blind/reveal")
def reveal_blind_test(context: ContextDep) -> Any:
    return blind.reveal(context)
