"""Cards in a terminal."""

import shutil
import textwrap
import time
from collections.abc import Sequence
from datetime import datetime

from pria.assistant.wording import counted
from pria.cli.console import print_json, say
from pria.clock import DAY, HOUR
from pria.model.cards import Card

_HEADINGS = {"top": "Top", "following": "Following", "picks": "Picks", "more": "More"}
_OUTLETS_NAMED = 3


def show_cards(cards: Sequence[Card], as_json: bool) -> None:
    if as_json:
        print_json(cards)
    else:
        print_cards(cards)


def print_cards(cards: Sequence[Card]) -> None:
    section = None
    for rank, card in enumerate(cards, 1):
        if card["section"] and card["section"] != section:
            section = card["section"]
            say(f"{_HEADINGS[section]}\n", bold=True, underline=True)
        title = f"Update: {card['title']}" if card["update"] else card["title"]
        say(_wrapped(title, first=f"{rank:>2}. "), bold=True)
        say(_wrapped(" · ".join(_facts(card))), dim=True)
        if card["section"] == "top" and card["summary"]:
            say(_wrapped(textwrap.shorten(card["summary"], 190, placeholder="…")))
        elif card["why"] != f"From {card['source']}":
            say(_wrapped(card["why"]), fg="green")
        say(f"    {card['url']}\n", fg="blue")


def _facts(card: Card) -> list[str]:
    facts = [card["source"], _age(card["published"]), f"id {card['id']}"]
    others = list(dict.fromkeys(c["source"] for c in card["also"] if c["source"] != card["source"]))
    if others:
        unnamed = len(others) - _OUTLETS_NAMED
        rest = f" and {counted(unnamed, 'other')}" if unnamed > 0 else ""
        facts.append(f"also {', '.join(others[:_OUTLETS_NAMED])}{rest}")
    if thread := card["thread"]:
        facts.append(f"thread of {thread['stories']}")
    return facts


def _wrapped(text: str, first: str = "    ") -> str:
    width = max(40, min(shutil.get_terminal_size().columns, 100))
    return textwrap.fill(text, width, initial_indent=first, subsequent_indent="    ")


def _age(published: str) -> str:
    seconds = time.time() - datetime.fromisoformat(published).timestamp()
    if seconds < HOUR:
        return "just now"
    unit, name = (HOUR, "hour") if seconds < 2 * DAY else (DAY, "day")
    return f"{counted(int(seconds // unit), name)} ago"
