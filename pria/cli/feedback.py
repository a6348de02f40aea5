"""Telling PrIA what you think."""

from typing import Annotated, Literal

import typer

from pria.assistant.context import Context
from pria.assistant.edition.lookup import card_with_id, marked_title, story_id_of
from pria.assistant.edition.mutes import Mutes
from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    print_table,
    say,
)
from pria.errors import NotFoundError

commands = typer.Typer()

Story = Annotated[str, typer.Argument(help="A story's id from `pria today`, or its address.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]


@commands.command()
def like(story: Story, undo: Undo = False) -> None:
    """Mark a story as useful. Stories like it rise at once."""
    _mark(story, "clear" if undo else "like", "No longer liked" if undo else "More like")


@commands.command()
def dislike(story: Story, undo: Undo = False) -> None:
    """Mark a story as not useful. Stories like it sink at once."""
    _mark(story, "clear" if undo else "dislike", "No longer disliked" if undo else "Less like")


@commands.command()
def save(story: Story, undo: Undo = False) -> None:
    """Keep a story for later."""
    _mark(story, "unsave" if undo else "save", "No longer saved" if undo else "Saved")


@commands.command()
def read(story: Story) -> None:
    """Mark a story as read."""
    _mark(story, "open", "Read")


@commands.command()
def mute(
    words: Annotated[
        list[str] | None,
        typer.Argument(help="A source, site, name or phrase, or a story's id for its source."),
    ] = None,
    kind: Annotated[
        Literal["source", "entity", "phrase"] | None,
        typer.Option(help="What it is. By default a known source or a site, else a phrase."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Hide a source, an entity or a phrase. With no argument, list what is muted."""
    from pria.assistant.edition.mutes import kind_of

    with changing_context() as context:
        if words:
            value = " ".join(words)
            if kind in (None, "source") and (source := _source_of_story(context, value)):
                value, kind = source, "source"
            chosen = kind or kind_of(context.store, value)
            _act(context, type="mute", kind=chosen, value=value)
            advise(f"Muted the {chosen} {value}. `pria unmute` brings it back.")
        listed = Mutes(context.store).listed
    if as_json:
        print_json(listed)
    elif not words:
        print_table(["Kind", "Muted"], [(m["kind"], m["value"]) for m in listed])


@commands.command()
def unmute(words: Annotated[list[str], typer.Argument(help="What was muted.")]) -> None:
    """Show a muted source, entity or phrase again."""
    value = " ".join(words)
    with changing_context() as context:
        before = Mutes(context.store).listed
        if all(mute["value"] != value for mute in before):
            value = _source_of_story(context, value) or value
        for kind in {m["kind"] for m in before}:
            _act(context, type="unmute", kind=kind, value=value)
        if Mutes(context.store).listed == before:
            raise NotFoundError(f"{value} is not muted. `pria mute` lists what is.")
    say(f"Unmuted {value}.")


def _mark(story: str, action: str, outcome: str) -> None:
    with changing_context() as context:
        story_id = story_id_of(context, story)
        before = marked_title(context, story_id)
        _act(context, type=action, id=str(story_id))
        title = before or marked_title(context, story_id)
    say(f"{outcome}: {title}" if title else "There was nothing to undo.")


def _source_of_story(context: Context, story: str) -> str | None:
    return card["source"] if (card := card_with_id(context, story)) else None


def _act(context: Context, **action: str) -> None:
    from pria.assistant.edition.actions import apply_action, parse_action

    apply_action(context, parse_action(action))
