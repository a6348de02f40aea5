"""Finding again what was read."""

import shutil
import textwrap
from typing import Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.console import JsonFlag, advise, print_json, say, working_context
from pria.model.recall import Answer, Found

commands = typer.Typer()


@commands.command()
def search(
    text: Annotated[
        list[str], typer.Argument(help="What it was about, and perhaps when or where.")
    ],
    count: Annotated[int, typer.Option("-n", min=1, help="How many pages at most.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """Find something that you read or saved."""
    from pria.assistant.recall.latest_visits import bring_scan_forward
    from pria.assistant.recall.search import search as search_pages

    with working_context() as context:
        bring_scan_forward(context)
        found = search_pages(context, " ".join(text), count)
    if as_json:
        print_json(found)
        return
    for page in found:
        say(page["title"], bold=True)
        if page["excerpt"]:
            say(_indented(page["excerpt"]))
        say(_source_of(page))
    advise(f"{counted(len(found), 'page')} found.")


@commands.command()
def ask(
    text: Annotated[list[str], typer.Argument(help="A question about something that you read.")],
    as_json: JsonFlag = False,
) -> None:
    """Answer a question with a quote from your reading."""
    from pria.assistant.recall.ask import ask as ask_pages
    from pria.assistant.recall.latest_visits import bring_scan_forward

    with working_context() as context:
        bring_scan_forward(context)
        answers = ask_pages(context, " ".join(text))
    if as_json:
        print_json(answers)
        return
    for number, answer in enumerate(answers):
        if number:
            say()
        say(_indented(f"“{answer['quote']}”", ""), bold=not number)
        say(f"  {answer['title']}")
        say(_source_of(answer))
    if not answers:
        advise("Nothing that you have read answers that. `pria search` finds pages on a subject.")


def _indented(text: str, indent: str = "  ") -> str:
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(text, width, initial_indent=indent, subsequent_indent=indent)


def _source_of(page: Found | Answer) -> str:
    return f"  {page['read_at'][:10]}  {page['url'] or page['site']}"
