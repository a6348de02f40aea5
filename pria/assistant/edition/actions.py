"""Everything that the user can do to the digest, from the terminal, the app or a phone."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from pria.assistant.context import Context
from pria.assistant.edition.digest import places
from pria.assistant.edition.ordering import reorder
from pria.assistant.history.intake import record_visits, retract_visits
from pria.assistant.privacy.rules import Rules
from pria.clock import iso
from pria.errors import InputError, LimitError, NotFoundError
from pria.model.cards import CardContent, MuteKind
from pria.model.history import Visit
from pria.model.marks import Mark
from pria.store import cards, decisions, marks, mutes, stories
from pria.store.database import Store
from pria.store.forgotten import Forgotten
from pria.urls import MAX_URL_LENGTH, clean_url, site_of, typed_url, url_key, without_secrets

MAX_MUTES = 1000
_CARDS, _SHARES = "pria:cards", "pria:shares"

Text = Annotated[str, StringConstraints(max_length=MAX_URL_LENGTH)]


class CardCopy(BaseModel):
    """A phone sends this along, because the story may have expired by the time it is heard."""

    title: Text
    url: Text
    summary: Text = ""
    source: Text = ""


class MarkStory(BaseModel, coerce_numbers_to_str=True):
    type: Literal["open", "like", "dislike", "clear", "save", "unsave"]
    id: Annotated[str, StringConstraints(pattern=r"^[0-9]{1,18}$")]
    card: CardCopy | None = None


class ChangeMute(BaseModel):
    type: Literal["mute", "unmute"]
    kind: MuteKind
    value: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class MarkBlind(BaseModel):
    type: Literal["blind_mark"]
    test: Text
    id: Text
    useful: bool


class SharePage(BaseModel):
    type: Literal["share"]
    url: Text
    title: Text = ""


Action = Annotated[MarkStory | ChangeMute | MarkBlind | SharePage, Field(discriminator="type")]
_ACTION: TypeAdapter[Action] = TypeAdapter(Action)


def parse_action(raw: Any) -> Action:
    try:
        return _ACTION.validate_python(raw)
    except ValidationError as error:
        problem = error.errors()[0]
        field = problem["loc"][-1] if problem["loc"] else "action"
        raise InputError(f"That {field} will not do: {problem['msg']}.") from error


def apply_action(context: Context, action: Action, done_at: float | None = None) -> None:
    """`done_at` is for an action that was done elsewhere, earlier, and may have been overruled."""
    with context.store.transaction():
        if not _claim(context, action, done_at):
            return
        if done_at is not None:
            context = replace(context, now=lambda: done_at)
        match action:
            case MarkStory():
                _mark_story(context, action)
            case ChangeMute():
                _change_mute(context, action)
            case MarkBlind():
                from pria.assistant.edition.blind import mark

                mark(context, action.test, action.id, action.useful)
            case SharePage():
                _share(context, action)


def _claim(context: Context, action: Action, done_at: float | None) -> bool:
    """Whether this is the newest word on its subject, which it then becomes."""
    store, now = context.store, context.now()
    if not (decided := _what_it_decides(store, action)):
        return True
    last = decisions.last_at(store, *decided)
    # A time in the future was written by a wrong clock, and must not silence every phone.
    if done_at is not None and last is not None and done_at < last <= now:
        return False
    decisions.note(store, *decided, now if done_at is None else done_at)
    return True


def _what_it_decides(store: Store, action: Action) -> tuple[str, decisions.Subject] | None:
    match action:
        case MarkStory(type="like" | "dislike" | "clear"):
            return "verdict", stories.current_id(store, int(action.id))
        case MarkStory(type="save" | "unsave"):
            return "save", stories.current_id(store, int(action.id))
        case ChangeMute():
            return f"mute {action.kind}", " ".join(action.value.split())
        case MarkBlind():
            return "blind", f"{action.test} {action.id}"
    return None


def _mark_story(context: Context, action: MarkStory) -> None:
    store, now = context.store, context.now()
    story_id = stories.current_id(store, int(action.id))
    mark = marks.find(store, story_id) or _first_mark(context, story_id, action.card)
    if action.type in ("save", "unsave"):
        marks.update(store, story_id, now, saved_at=now if action.type == "save" else None)
        return
    place = next((n for n, p in enumerate(places(store)) if p.story_id == story_id), None)
    pinned_at = mark.pinned_at if place is None else place
    if action.type == "open":
        # Like a visit, it leaves no mark during a pause or on a site that is kept out.
        opened = mark.opened or not Rules(context).objection(mark.key, mark.site, now)
        marks.update(store, story_id, now, opened=opened, pinned_at=pinned_at)
        _learn_from(context, mark, "visit")
        return
    verdict = None if action.type == "clear" else action.type
    marks.update(store, story_id, now, verdict=verdict, judged_at=now, pinned_at=pinned_at)
    if verdict != mark.verdict:
        retract_visits(context, _CARDS, mark.key, "like")
        if verdict == "like":
            _learn_from(context, mark, "like")
    reorder(context)


def _first_mark(context: Context, story_id: int, copy: CardCopy | None) -> Mark:
    store = context.store
    card = cards.find(store, story_id)
    content = card.content if card else _content_of(copy, story_id, context.now())
    key = _page_key(content)
    if not card and Forgotten(store).until(key, content["site"]) >= context.now():
        raise NotFoundError("That story was forgotten.")
    marks.add(store, story_id, key, content, card.analysis_id if card else None)
    mark = marks.find(store, story_id)
    assert mark
    return mark


def _content_of(copy: CardCopy | None, story_id: int, now: float) -> CardContent:
    if not (copy and (url := clean_url(copy.url))):
        raise NotFoundError(f"There is no story {story_id}. `pria today` shows each story's id.")
    return {
        "id": str(story_id),
        "title": copy.title,
        "summary": copy.summary,
        "url": url,
        "direct": "/" in url_key(url),
        "via_google": None,
        "source": copy.source or site_of(url),
        "site": site_of(url),
        "published": iso(now),
        "also": [],
        "entities": [],
    }


def _page_key(content: CardContent) -> str:
    """Stories known only by their publisher's front page must not all become one page."""
    if content["direct"]:
        return url_key(without_secrets(content["url"]))
    return f"{content['site'] or site_of(content['url'])}?story={content['id']}"


def _learn_from(context: Context, mark: Mark, signal: Literal["visit", "like"]) -> None:
    content = mark.content
    visit = Visit(
        content["url"] if content["direct"] else "",
        content["title"],
        context.now(),
        description=content["summary"],
        signal=signal,
        key="" if content["direct"] else mark.key,
    )
    record_visits(context, [visit], "pria", _CARDS, "Read in PrIA", chosen=True)


def _change_mute(context: Context, action: ChangeMute) -> None:
    value = " ".join(action.value.split())
    if action.type == "unmute":
        mutes.remove(context.store, action.kind, value)
    elif len(mutes.listed(context.store)) >= MAX_MUTES:
        raise LimitError(f"There are already {MAX_MUTES} mutes. Remove some first.")
    else:
        mutes.add(context.store, action.kind, value)
    reorder(context)


def _share(context: Context, action: SharePage) -> None:
    if not (url := typed_url(action.url)):
        raise InputError("Only a web address can be shared.")
    visit = Visit(url, action.title, context.now(), signal="bookmark")
    record_visits(context, [visit], "pria", _SHARES, "Shared to PrIA")
