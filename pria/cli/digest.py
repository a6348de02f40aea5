"""Fetching and reading the news."""

import shutil
import textwrap
import time
from datetime import datetime
from typing import Annotated

import typer

from pria.assistant.context import Context
from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.wording import counted
from pria.cli.console import JsonFlag, advise, print_json, say, user_context, working_context
from pria.clock import DAY, HOUR
from pria.model.cards import Card

commands = typer.Typer()

DEFAULT_CARDS = 20
_FAILURES_SHOWN = 5


@commands.command()
def today(
    count: Annotated[
        int, typer.Option("-n", min=1, max=10**9, help="How many stories.")
    ] = DEFAULT_CARDS,
    as_json: JsonFlag = False,
) -> None:
    """Show the digest, best first."""
    with user_context() as context:
        show_digest(context, count, as_json)


@commands.command()
def saved(as_json: JsonFlag = False) -> None:
    """Show the stories that you saved."""
    with user_context() as context:
        cards = saved_cards(context)
    if not cards:
        advise("Nothing is saved. `pria save ID` keeps a story.")
    _show_cards(cards, as_json)


@commands.command()
def refresh(as_json: JsonFlag = False) -> None:
    """Read your history, fetch the feeds, update the profile and rank."""
    from pria.assistant import refresh as cycle

    with working_context() as context:
        report = cycle.refresh(context)
    for problem in report["problems"][:_FAILURES_SHOWN]:
        advise(problem)
    if (more := len(report["problems"]) - _FAILURES_SHOWN) > 0:
        advise(f"{counted(more, 'more problem')}: see `pria feeds list` and `pria status`.")
    if report["held"]:
        advise(f"{counted(report['held'], 'page')} vanished from a browser. See `pria held`.")
    if report["backlog"]:
        advise("This digest uses your newest reading. The next refresh reads the rest.")
    if as_json:
        print_json(report)
    else:
        say(
            f"Ranked {counted(report['stories'], 'story', 'stories')} from "
            f"{counted(report['feeds'], 'feed')} against {counted(report['pages'], 'page')} "
            "that you read. `pria today` shows them."
        )


def show_digest(context: Context, count: int, as_json: bool) -> None:
    opened = digest(context, count)
    cards = [card for card in opened["cards"] if not card["read"]]
    if len(cards) < len(opened["cards"]):
        # The app dims the cards that were opened. Here they make way for others.
        cards = [card for card in digest(context, opened["total"])["cards"] if not card["read"]]
    if not opened["made_at"]:
        advise("There is no digest yet. Run `pria refresh`, or try `pria demo`.")
    elif opened["notice"]:
        advise(opened["notice"])
    _show_cards(cards[:count], as_json)


def _show_cards(cards: list[Card], as_json: bool) -> None:
    if as_json:
        print_json(cards)
        return
    for rank, card in enumerate(cards, 1):
        others = dict.fromkeys(c["source"] for c in card["also"] if c["source"] != card["source"])
        facts = [card["source"], _age(card["published"]), f"id {card['id']}"]
        if others:
            facts.append(f"also {', '.join(others)}")
        say(_wrapped(card["title"], first=f"{rank:>2}. "), bold=True)
        say(_wrapped(" · ".join(facts)), dim=True)
        say(_wrapped(card["why"]), fg="green")
        say(f"    {card['url']}\n", fg="blue")


def _wrapped(text: str, first: str = "    ") -> str:
    width = max(40, min(shutil.get_terminal_size().columns, 100))
    return textwrap.fill(text, width, initial_indent=first, subsequent_indent="    ")


def _age(published: str) -> str:
    seconds = time.time() - datetime.fromisoformat(published).timestamp()
    if seconds < HOUR:
        return "just now"
    unit, name = (HOUR, "hour") if seconds < 2 * DAY else (DAY, "day")
    return f"{counted(int(seconds // unit), name)} ago"
