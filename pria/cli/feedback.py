"""Telling PrIA what you think."""

from typing import Annotated, Literal

import typer

from pria.assistant.context import Context
from pria.assistant.edition import follows
from pria.assistant.edition.lookup import is_id, marked_title, story_id_of
from pria.assistant.edition.mutes import counted_mutes, kind_of, mutes_of
from pria.assistant.edition.typed_follows import follows_meant, follows_named
from pria.assistant.news.stories import stories_by_id
from pria.assistant.wording import counted
from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    print_table,
    say,
)
from pria.errors import NotFoundError
from pria.model.cards import FollowKind
from pria.news.phrases import folded
from pria.urls import typed_url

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
    with changing_context() as context:
        if words:
            value = " ".join(words)
            if kind in (None, "source") and (source := _source_of_story(context, value)):
                value, kind = source, "source"
            chosen = kind or kind_of(context.store, value)
            _act(context, type="mute", kind=chosen, value=value)
        listed = counted_mutes(context)
    if words:
        hides = next(
            m["hides"] for m in listed if (m["kind"], folded(m["value"])) == (chosen, folded(value))
        )
        advise(
            f"Muted the {chosen} {value}, which hides {counted(hides, 'card')} now. "
            "`pria unmute` brings it back."
        )
    if as_json:
        print_json(listed)
    elif not words:
        print_table(
            ["Kind", "Muted", "Hides"], [(m["kind"], m["value"], m["hides"]) for m in listed]
        )


@commands.command()
def unmute(words: Annotated[list[str], typer.Argument(help="What was muted.")]) -> None:
    """Show a muted source, entity or phrase again."""
    value = " ".join(words)
    with changing_context() as context:
        before = mutes_of(context.store).listed
        if all(mute["value"] != value for mute in before):
            value = _source_of_story(context, value) or value
        for muted in before:
            if folded(muted["value"]) == folded(value):
                _act(context, type="unmute", **muted)
        if mutes_of(context.store).listed == before:
            raise NotFoundError(f"{value} is not muted. `pria mute` lists what is.")
    say(f"Unmuted {value}.")


@commands.command()
def follow(
    words: Annotated[
        list[str] | None,
        typer.Argument(help="A name or phrase, a story's id or address, or a feed."),
    ] = None,
    alert: Annotated[bool, typer.Option("--alert", help="Also notify on the desktop.")] = False,
    kind: Annotated[
        FollowKind | None, typer.Option(help="What it is, if PrIA guesses wrong.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Follow a name, phrase, thread or feed. With no argument, list what you follow."""
    with changing_context() as context:
        if words:
            kind, value = follows_meant(context, " ".join(words), kind)
            _act(context, type="follow", kind=kind, value=value, alert=alert)
            if followed := follows.find(context.store, kind, " ".join(value.split())):
                advise(f"Following the {kind} {followed.title}. `pria unfollow` ends that.")
        listed = follows.counted_follows(context)
    if as_json:
        print_json(listed)
    elif not words:
        rows = [(f["kind"], f["title"], f["stories"], "yes" if f["alert"] else "") for f in listed]
        print_table(["Kind", "Following", "Stories", "Alert"], rows)


@commands.command()
def unfollow(words: Annotated[list[str], typer.Argument(help="What you follow.")]) -> None:
    """Stop following a name, phrase, thread or feed."""
    with changing_context() as context:
        ended = follows_named(context, " ".join(words))
        for each in ended:
            _act(context, type="unfollow", kind=each.kind, value=each.value)
    for each in ended:
        say(f"No longer following {each.title}.")


def _mark(story: str, action: str, outcome: str) -> None:
    with changing_context() as context:
        story_id = story_id_of(context, story)
        before = marked_title(context, story_id)
        _act(context, type=action, id=str(story_id), url=None if is_id(story) else typed_url(story))
        title = before or marked_title(context, story_id)
    if title:
        say(f"{outcome}: {title}")
    elif action == "open":
        say("Nothing was recorded: learning is paused, or its site is kept out.")
    else:
        say("There was nothing to undo.")


def _source_of_story(context: Context, story: str) -> str | None:
    found = stories_by_id(context, [int(story)]) if is_id(story) else []
    return found[0].source if found else None


def _act(context: Context, **action: object) -> None:
    from pria.assistant.edition.actions import apply_action, parse_action

    apply_action(context, parse_action(action))
