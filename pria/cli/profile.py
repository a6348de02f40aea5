"""What PrIA has learnt."""

from pathlib import Path
from typing import Annotated

import typer

from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    print_table,
    working_context,
)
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


def _sparkline(values: list[int]) -> str:
    top = max(values) or 1
    return "".join(_BARS[round(value / top * (len(_BARS) - 1))] for value in values)
