"""The edition, all the news, feedback and the blind test."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import BaseModel, Field

from pria.assistant.edition import blind, browsing
from pria.assistant.edition.actions import Action, apply_action
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.edition.earlier import earlier
from pria.assistant.edition.follows import counted_follows
from pria.assistant.edition.mutes import counted_mutes
from pria.assistant.edition.pictures import picture
from pria.daemon.routes.dependencies import ContextDep, follow_browsers
from pria.errors import NotFoundError
from pria.model.blind import BlindTest
from pria.model.browsing import News, Subject, Timeline
from pria.model.cards import Card, CountedFollow, CountedMute, Digest, SeenCard

router = APIRouter(tags=["edition"])

MAX_CARDS = 10_000

_JPEG = "image/jpeg"

Count = Annotated[int, Query(ge=1, le=MAX_CARDS, description="How many cards to return.")]
More = Annotated[
    int | None,
    Query(ge=0, le=MAX_CARDS, description="Instead of n: the edition, and this many more."),
]
Id = Annotated[int, Path(ge=0, lt=2**53)]


class NewsQuery(BaseModel):
    text: Annotated[str, Field(max_length=browsing.MAX_QUERY)] = ""
    subject: Annotated[str, Field(max_length=browsing.MAX_QUERY)] | None = None
    feed: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    n: Annotated[int, Field(ge=1, le=MAX_CARDS)] = 50
    offset: Annotated[int, Field(ge=0, le=MAX_CARDS)] = 0


@router.get("/digest", dependencies=[Depends(follow_browsers)])
def get_digest(context: ContextDep, n: Count = 100, more: More = None) -> Digest:
    """The edition in order, and then the other unread stories."""
    return digest(context, n) if more is None else digest(context, more=more)


@router.post("/actions")
def act(action: Action, context: ContextDep, n: Count = 100, more: More = None) -> Digest:
    """Mark, mute, follow or undo any of them. Returns the edition as it then stands."""
    apply_action(context, action)
    return get_digest(context, n, more)


@router.get("/saved")
def get_saved(context: ContextDep) -> list[Card]:
    return saved_cards(context)


@router.get("/earlier")
def get_earlier(context: ContextDep, n: Count = 100) -> list[SeenCard]:
    """The cards that have been on screen, latest first."""
    return earlier(context, n)


@router.get("/mutes")
def get_mutes(context: ContextDep) -> list[CountedMute]:
    return counted_mutes(context)


@router.get("/follows")
def get_follows(context: ContextDep) -> list[CountedFollow]:
    return counted_follows(context)


@router.post("/news")
def browse(context: ContextDep, asked: NewsQuery | None = None) -> News:
    """Browse or search all current news. A POST, so that the words stand in no URL."""
    asked = asked or NewsQuery()
    return browsing.news(context, asked.text, asked.subject, asked.feed, asked.n, asked.offset)


@router.get("/news/subjects")
def get_subjects(context: ContextDep) -> list[Subject]:
    return browsing.subjects(context)


@router.get("/stories/{id}")
def get_story(id: Id, context: ContextDep) -> Card:
    return browsing.card_of(context, id)


@router.get("/threads/{id}")
def get_thread(id: Id, context: ContextDep) -> Timeline:
    """The thread of any of its stories, by day."""
    return browsing.timeline(context, id)


@router.get("/pictures/{id}", response_class=Response, responses={200: {"content": {_JPEG: {}}}})
def get_picture(id: Id, context: ContextDep) -> Response:
    if not (found := picture(context, str(id))):
        raise NotFoundError("That picture has left the news.")
    return Response(found, media_type=_JPEG)


@router.get("/blind")
def get_blind_test(context: ContextDep) -> BlindTest:
    return blind.current_test(context)


@router.post("/blind")
def start_blind_test(context: ContextDep) -> BlindTest:
    return blind.new_test(context)


@router.post("/blind/reveal")
def reveal_blind_test(context: ContextDep) -> BlindTest:
    return blind.reveal(context)
