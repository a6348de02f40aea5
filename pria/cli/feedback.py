"""Telling PrIA what you think."""

import json
from typing import Annotated, Literal

import typer

from pria.assistant.context import Context
from pria.cli.console import JsonFlag, advise, print_json, print_table, say, user_context
from pria.errors import NotFoundError
from pria.store import cards, marks, mutes
from pria.urls import typed_url, url_key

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

    with user_context() as context:
        if words:
            value = " ".join(words)
            if kind in (None, "source") and (source := _source_of_story(context, value)):
                value, kind = source, "source"
            chosen = kind or kind_of(context.store, value)
            _act(context, type="mute", kind=chosen, value=value)
            advise(f"Muted the {chosen} {value}. `pria unmute` brings it back.")
        listed = mutes.listed(context.store)
    if as_json:
        print_json(listed)
    elif not words:
        print_table(["Kind", "Muted"], [(m["kind"], m["value"]) for m in listed])


@commands.command()
def unmute(words: Annotated[list[str], typer.Argument(help="What was muted.")]) -> None:
    """Show a muted source, entity or phrase again."""
    value = " ".join(words)
    with user_context() as context:
        before = mutes.listed(context.store)
        if all(mute["value"] != value for mute in before):
            value = _source_of_story(context, value) or value
        for kind in {m["kind"] for m in before}:
            _act(context, type="unmute", kind=kind, value=value)
        if mutes.listed(context.store) == before:
            raise NotFoundError(f"{value} is not muted. `pria mute` lists what is.")
    say(f"Unmuted {value}.")


def _mark(story: str, action: str, outcome: str) -> None:
    with user_context() as context:
        story_id = _story_id(context, story)
        before = marks.find(context.store, story_id)
        _act(context, type=action, id=str(story_id))
        mark = before or marks.find(context.store, story_id)
    say(f"{outcome}: {mark['title']}" if mark else "There was nothing to undo.")


def _story_id(context: Context, story: str) -> int:
    if _is_id(story):
        return int(story)
    url = typed_url(story)
    if url and (found := cards.named(context.store, [url_key(url)])):
        return found[0]
    raise NotFoundError(f"{story} is not in the digest. `pria today` shows each story's id.")


def _source_of_story(context: Context, story: str) -> str | None:
    card = _is_id(story) and cards.find(context.store, int(story))
    return json.loads(card["content"])["source"] if card else None


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 16


def _act(context: Context, **action: str) -> None:
    from pria.assistant.edition.actions import apply_action, parse_action
    from pria.assistant.profile.derived import awaits_relearning
    from pria.assistant.refresh import catch_up

    apply_action(context, parse_action(action))
    if awaits_relearning(context.store):
        catch_up(context)
