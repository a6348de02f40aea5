"""Fetching and reading the news."""

from typing import Annotated

import typer

from pria.assistant.context import Context
from pria.assistant.edition import browsing, earlier
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.edition.lookup import feed_id_of, no_such_feed, story_id_of
from pria.assistant.wording import counted
from pria.cli.cards import print_cards, show_cards
from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    say,
    user_context,
    working_context,
)
from pria.errors import InputError
from pria.model.cards import Digest

commands = typer.Typer()

_FAILURES_SHOWN = 5
_MOST = 10**9

Count = Annotated[int, typer.Option("-n", min=1, max=_MOST, help="How many stories.")]


@commands.command()
def today(
    count: Annotated[
        int | None,
        typer.Option("-n", min=1, max=_MOST, help="How many stories. Past the edition come more."),
    ] = None,
    done: Annotated[bool, typer.Option("--done", help="Mark the whole edition as seen.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show the edition: the main events, what you follow, and picks for you."""
    if not done:
        with user_context() as context:
            show_digest(context, count, as_json)
        return
    with changing_context() as context:
        marked = earlier.close_edition(context, as_listed=True)
    if as_json:
        print_json({"seen": marked})
    else:
        say(f"Marked {counted(marked, 'card')} as seen. `pria earlier` lists what you have seen.")


@commands.command("earlier")
def list_earlier(count: Count = 30, as_json: JsonFlag = False) -> None:
    """Show the cards that you have seen, latest first."""
    with user_context() as context:
        cards = earlier.earlier(context, count)
    if not cards:
        advise("No current story has been seen. `pria today --done` marks an edition.")
    show_cards(cards, as_json)


@commands.command()
def news(
    words: Annotated[list[str] | None, typer.Argument(help="Words to look for.")] = None,
    feed: Annotated[str | None, typer.Option(help="A feed's address or title.")] = None,
    subject: Annotated[str | None, typer.Option(help="A subject, such as Sport.")] = None,
    count: Annotated[
        int | None,
        typer.Option("-n", min=1, max=_MOST, help="How many stories: 30, or with --json all."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Browse or search all current news."""
    if feed and subject:
        raise InputError("Give --feed or --subject, not both.")
    with user_context() as context:
        feed_id = feed_id_of(context, feed) if feed else None
        if feed and feed_id is None:
            raise no_such_feed(feed)
        limit = count or (_MOST if as_json else 30)
        found = browsing.news(context, " ".join(words or ()), subject, feed_id, limit)
    show_cards(found["cards"], as_json)
    if not found["cards"]:
        advise("No current story matches.")
    elif found["total"] > len(found["cards"]):
        advise(f"There are about {found['total']:,} in all. -n shows more.")


@commands.command()
def thread(
    story: Annotated[str, typer.Argument(help="A story's id, or its address.")],
    as_json: JsonFlag = False,
) -> None:
    """Show the running affair that a story belongs to, day by day."""
    with user_context() as context:
        timeline = browsing.timeline(context, story_id_of(context, story))
    if as_json:
        print_json(timeline)
        return
    for day in timeline["days"]:
        say(f"{day['day']}\n", bold=True, underline=True)
        print_cards(day["cards"])


@commands.command()
def saved(as_json: JsonFlag = False) -> None:
    """Show the stories that you saved."""
    with user_context() as context:
        cards = saved_cards(context)
    if not cards:
        advise("Nothing is saved. `pria save ID` keeps a story.")
    show_cards(cards, as_json)


@commands.command()
def refresh(as_json: JsonFlag = False) -> None:
    """Read your history, fetch the feeds, update the profile and rank."""
    from pria.assistant import refresh as cycle

    with working_context() as context:
        earlier.start_afresh(context)
        report = cycle.refresh(context)
    for problem in report["problems"][:_FAILURES_SHOWN]:
        advise(problem)
    if (more := len(report["problems"]) - _FAILURES_SHOWN) > 0:
        advise(f"{counted(more, 'more problem')}: see `pria feeds list` and `pria status`.")
    if report["held"]:
        advise(f"{counted(report['held'], 'page')} vanished from a browser. See `pria held`.")
    if report["backlog"]:
        advise("This edition uses your newest reading. The next refresh reads the rest.")
    if as_json:
        print_json(report)
    else:
        say(
            f"Ranked {counted(report['stories'], 'story', 'stories')} from "
            f"{counted(report['feeds'], 'feed')} against {counted(report['pages'], 'page')} "
            "that you read. `pria today` shows them."
        )


def show_digest(context: Context, count: int | None, as_json: bool) -> None:
    # The app dims the cards that were opened. Here they make way.
    shown = digest(context, count, unread=True)
    if not shown["made_at"]:
        advise("There is no edition yet. Run `pria refresh`, or try `pria demo`.")
    elif shown["notice"]:
        advise(shown["notice"])
    if shown["away_days"] > 1:
        advise(f"This is the best of the last {shown['away_days']} days.")
    show_cards(shown["cards"], as_json)
    if shown["made_at"]:
        if count is None and not as_json:
            say(_ending(shown))
        earlier.note_listed(context, shown)


def _ending(shown: Digest) -> str:
    size = shown["size"]
    done = " `pria today --done` marks these as seen." if size else ""
    more = f" `pria today -n {size + 20}` shows more." if shown["total"] > size else ""
    return f"You are up to date.{done}{more}"
