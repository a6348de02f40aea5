"""What the user did with a story."""

from typing import NamedTuple

from pria.model.cards import CardContent, Verdict


class Mark(NamedTuple):
    id: int
    """The story's."""
    key: str
    site: str
    title: str
    content: CardContent
    """A copy, since a mark outlives its card."""
    opened: bool
    verdict: Verdict | None
    judged_at: float | None
    saved_at: float | None
    touched_at: float
    version: int
    """Of the story, when it was last opened or judged."""


class Judgement(NamedTuple):
    id: int
    key: str
    title: str
    analysis_id: int
    verdict: Verdict
    judged_at: float


class Sighting(NamedTuple):
    """A card was on screen."""

    story_id: int
    version: int
    article_id: int | None
    at: float
