"""Everything that the user can do to the edition, from the terminal, the app or a phone."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from pria.assistant.context import Context
from pria.assistant.edition import blind, earlier, follows, holding
from pria.assistant.edition.marking import MarkStory, StoryId, Text, Version, mark_story
from pria.assistant.history.intake import add_link
from pria.errors import InputError, LimitError
from pria.model.cards import FollowKind, MuteKind
from pria.store import decisions, mutes, stories
from pria.store.database import Store
from pria.urls import typed_url

MAX_MUTES = 1000
MAX_SEEN = 1000

Words = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(lambda words: " ".join(words.split())),
]

_NOT_KEPT = {
    "private": "PrIA keeps no private page, such as mail or banking.",
    "excluded": "That site is excluded, so PrIA did not keep the page.",
    "forgotten": "That page was forgotten, so PrIA did not keep it.",
    "paused": "Learning is paused, so PrIA did not keep the page.",
}


class ShownCard(BaseModel, coerce_numbers_to_str=True):
    id: StoryId
    version: Version | None = None


class NoteSeen(BaseModel):
    type: Literal["seen"]
    cards: Annotated[list[ShownCard], Field(max_length=MAX_SEEN)]


class EndEdition(BaseModel):
    type: Literal["done", "renew"]


class ChangeMute(BaseModel):
    type: Literal["mute", "unmute"]
    kind: MuteKind
    value: Words


class ChangeFollow(BaseModel, coerce_numbers_to_str=True):
    type: Literal["follow", "unfollow"]
    kind: FollowKind
    value: Words
    alert: bool = False


class MarkBlind(BaseModel):
    type: Literal["blind_mark"]
    test: Text
    id: Text
    useful: bool


class FinishBlindList(BaseModel):
    type: Literal["blind_done"]
    test: Text
    tab: Literal["A", "B"]


class SharePage(BaseModel):
    type: Literal["share"]
    url: Text
    title: Text = ""


Action = Annotated[
    MarkStory
    | NoteSeen
    | EndEdition
    | ChangeMute
    | ChangeFollow
    | MarkBlind
    | FinishBlindList
    | SharePage,
    Field(discriminator="type"),
]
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
        at = context.now() if done_at is None else done_at
        match action:
            case MarkStory():
                mark_story(context, action, at)
            case NoteSeen():
                earlier.note_seen(context, {int(c.id): c.version for c in action.cards}, at)
            case EndEdition(type="done"):
                earlier.close_edition(context)
            case EndEdition():
                earlier.start_afresh(context)
            case ChangeMute():
                _change_mute(context.store, action)
            case ChangeFollow(type="follow"):
                follows.follow(context, action.kind, action.value, action.alert)
            case ChangeFollow():
                follows.unfollow(context, action.kind, action.value)
            case MarkBlind():
                blind.mark(context, action.test, action.id, action.useful)
            case FinishBlindList():
                blind.finish_list(context, action.test, action.tab)
            case SharePage():
                _share(context, action, at)
        if isinstance(action, ChangeMute | ChangeFollow):
            holding.choose_again(context)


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
            return f"mute {action.kind}", action.value
        case ChangeFollow():
            return f"follow {action.kind}", follows.identity(store, action.kind, action.value)
        case MarkBlind():
            return "blind", f"{action.test} {action.id}"
    return None


def _change_mute(store: Store, action: ChangeMute) -> None:
    if action.type == "unmute":
        mutes.remove(store, action.kind, action.value)
    elif len(mutes.listed(store)) >= MAX_MUTES:
        raise LimitError(f"There are already {MAX_MUTES} mutes. Remove some first.")
    else:
        mutes.add(store, action.kind, action.value)


def _share(context: Context, action: SharePage, at: float) -> None:
    url = typed_url(action.url)
    if refusal := add_link(context, url, action.title, at) if url else "not a web page":
        raise InputError(_NOT_KEPT.get(refusal, "Only a web page can be shared."))
