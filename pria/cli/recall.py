"""Finding again what was read."""

from typing import Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.console import JsonFlag, advise, print_json, say, working_context

commands = typer.Typer()


@commands.command()
def search(
    text: Annotated[
        list[str], typer.Argument(help="What it was about, and perhaps when or where.")
    ],
    count: Annotated[int, typer.Option("-n", min=1, help="How many pages at most.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """Find something that you read."""
    from pria.assistant.recall.search import search as search_pages

    with working_context() as context:
        found = search_pages(context, " ".join(text), count)
    if as_json:
        print_json(found)
        return
    for page in found:
        say(page["title"], bold=True)
        say(f"  {page['read_at'][:10]}  {page['url'] or page['site']}")
    advise(f"{counted(len(found), 'page')} found.")
