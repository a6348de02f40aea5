"""The story that a typed id or address names."""

from pria.assistant.context import Context
from pria.errors import NotFoundError
from pria.model.cards import CardContent
from pria.store import cards, marks, stories
from pria.urls import typed_url, url_key


def story_id_of(context: Context, typed: str) -> int:
    if is_id(typed):
        return stories.current_id(context.store, int(typed))
    url = typed_url(typed)
    if url and (found := cards.named(context.store, [url_key(url)])):
        return found[0]
    raise NotFoundError(f"{typed} is not in the digest. `pria today` shows each story's id.")


def marked_title(context: Context, story_id: int) -> str | None:
    return mark.title if (mark := marks.find(context.store, story_id)) else None


def card_with_id(context: Context, typed: str) -> CardContent | None:
    card = cards.find(context.store, story_id_of(context, typed)) if is_id(typed) else None
    return card.content if card else None


def is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 16
