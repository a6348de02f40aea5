"""The digest, feedback and the blind test."""

from typing import Annotated

from fastapi import APIRouter, Query

from pria.assistant.edition import blind
from pria.assistant.edition.actions import Action, apply_action
from pria.assistant.edition.digest import digest, saved_cards
from pria.daemon.routes.dependencies import ContextDep
from pria.model.blind import BlindTest
from pria.model.cards import Card, Digest

router = APIRouter(tags=["edition"])

Count = Annotated[int, Query(ge=1, le=10_000, description="How many cards to return.")]


@router.get("/digest")
def get_digest(context: ContextDep, n: Count = 100) -> Digest:
    """The unread stories, best first."""
    return digest(context, n)


@router.post("/actions")
def act(action: Action, context: ContextDep, n: Count = 100) -> Digest:
    """Open, like, dislike, save, mute or undo any of them. Returns the new order."""
    apply_action(context, action)
    return digest(context, n)


@router.get("/saved")
def get_saved(context: ContextDep) -> list[Card]:
    return saved_cards(context)


@router.get("/blind")
def get_blind_test(context: ContextDep) -> BlindTest:
    return blind.current_test(context)


@router.post("/blind")
def start_blind_test(context: ContextDep) -> BlindTest:
    return blind.new_test(context)


@router.post("/blind/reveal")
def reveal_blind_test(context: ContextDep) -> BlindTest:
    return blind.reveal(context)
