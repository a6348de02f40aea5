"""What PrIA has learnt, and finding it again."""

from pathlib import Path
from typing import Annotated

import typer

from pria.assistant.wording import counted
from pria.cli.aftermath import changing_context
from pria.cli.console import JsonFlag, advise, print_json, print_table, say, working_context
from pria.files import check_new, write_private

commands = typer.Typer()

InterestId = Annotated[str | None, typer.Option(metavar="ID", help="An interest's id.")]

_BARS = "▁▂▃▄▅▆▇█"


@commands.command()
def profile(
    strengthen: InterestId = None,
    weaken: InterestId = None,
    forget: InterestId = None,
    pick: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Start from these interests.")
    ] = None,
    graphml: Annotated[Path | None, typer.Option(help="Write the graph to this file.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show your interests, or strengthen, weaken or forget one."""
    from pria.assistant.profile import interests

    changes: dict[interests.Change, str | None] = {
        "strengthen": strengthen,
        "weaken": weaken,
        "forget": forget,
    }
    if graphml:
        check_new(graphml)
    if pick or any(changes.values()):
        with changing_context() as context:
            for change, interest_id in changes.items():
                if interest_id:
                    interests.change(context, interest_id, change)
            if pick:
                interests.pick_starters(context, pick)
    with working_context() as context:
        if graphml or interests.map_is_stale(context):
            from pria.assistant.profile import interest_map

            interest_map.map_interests(context)
            if graphml:
                write_private(graphml, interest_map.export_graphml(context).encode())
        described = interests.describe(context)
    if as_json:
        print_json(described)
    elif described["interests"]:
        print_table(
            ["Id", "Interest", "Share", "Pages", "12 weeks", "Words"],
            [
                (
                    interest["id"],
                    interest["name"] + (f" ({interest['steer']:+})" if interest["steer"] else ""),
                    f"{interest['share']:.0%}",
                    interest["pages"],
                    _sparkline(interest["trend"]),
                    ", ".join(interest["words"][:5]),
                )
                for interest in described["interests"]
            ],
        )
    else:
        names = ", ".join(starter["name"] for starter in described["starters"])
        advise(f"PrIA has no reading to learn from yet. `pria profile --pick NAME` takes: {names}.")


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
        say(f"  {page['read_at'][:10]}  {page['url']}")
    advise(f"{counted(len(found), 'page')} found.")


def _sparkline(values: list[float]) -> str:
    top = max(values) or 1
    return "".join(_BARS[round(value / top * (len(_BARS) - 1))] for value in values)
