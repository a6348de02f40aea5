"""Search, ask and the reader. All are POSTs, so that no word or address stands in a URL."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends
from pydantic import BaseModel, Field

from pria.assistant.recall.reader import text_for
from pria.daemon.routes.dependencies import ContextDep, DaemonDep, follow_browsers
from pria.model.recall import Answer, Found, Text
from pria.urls import MAX_URL_LENGTH

router = APIRouter(tags=["recall"])

Words = Annotated[str, Body(embed=True)]
StoryId = Annotated[int, Field(ge=0, lt=10**15)]


class Story(BaseModel):
    story: StoryId


class StoryOrPage(BaseModel):
    story: StoryId | None = None
    url: Annotated[str, Field(max_length=MAX_URL_LENGTH)] | None = None


@router.post("/search", dependencies=[Depends(follow_browsers)])
def search(text: Words, daemon: DaemonDep) -> list[Found]:
    """Find pages that were read or saved, best first."""
    found: list[Found] = daemon.ask("search", query=text)
    return found


@router.post("/ask", dependencies=[Depends(follow_browsers)])
def ask(text: Words, daemon: DaemonDep) -> list[Answer]:
    """Quotes that answer a question, best first. Empty when nothing does."""
    answers: list[Answer] = daemon.ask("ask", question=text)
    return answers


@router.post("/text")
def get_text(wanted: StoryOrPage, context: ContextDep) -> Text:
    """The text that PrIA has of a story or a page. Nothing is fetched, and nothing marked."""
    return text_for(context, wanted.story, wanted.url)


@router.post("/text/fetch")
def fetch_text(wanted: StoryOrPage, daemon: DaemonDep) -> Text:
    """Fetch it if need be. The publisher sees the request, and the story counts as opened."""
    text: Text = daemon.ask("text", story=wanted.story, url=wanted.url)
    return text


@router.post("/text/keep")
def keep_offline(wanted: Story, daemon: DaemonDep) -> Text:
    """Save a story with its text. If that has to be fetched, the publisher sees the request."""
    text: Text = daemon.ask("keep", story=wanted.story)
    return text
