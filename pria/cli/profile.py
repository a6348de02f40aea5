"""What PrIA has learnt."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pria.cli.consent import YesFlag, with_consent
from pria.cli.console import (
    JsonFlag,
    advise,
    changing_context,
    print_json,
    print_table,
    say,
    working_context,
)
from pria.files import check_new, write_private

if TYPE_CHECKING:
    from pria.model.profile import Interests

commands = typer.Typer()

InterestId = Annotated[str | None, typer.Option(metavar="ID", help="An interest's id.")]

_BARS = "▁▂▃▄▅▆▇█"


@commands.command()
def profile(
    strengthen: InterestId = None,
    weaken: InterestId = None,
    forget: InterestId = None,
    pick: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Add these subjects to your interests.")
    ] = None,
    graphml: Annotated[Path | None, typer.Option(help="Write the graph to this file.")] = None,
    yes: YesFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Show your interests, or strengthen, weaken or forget one."""
    from pria.assistant.profile import interests

    if graphml:
        check_new(graphml)
    if forget:
        _forget(forget, yes)
    if strengthen or weaken or pick:
        with changing_context() as context:
            if strengthen:
                interests.change(context, strengthen, "strengthen")
            if weaken:
                interests.change(context, weaken, "weaken")
            if pick:
                interests.pick_starters(context, pick)
    with working_context() as context:
        if graphml or interests.map_is_stale(context):
            from pria.assistant.profile import interest_map

            interest_map.map_interests(context)
            if graphml:
                write_private(graphml, interest_map.export_graphml(context).encode())
        described = interests.describe(context)
    (print_json if as_json else _print_interests)(described)


def _forget(interest_id: str, yes: bool) -> None:
    from pria.assistant.profile import interest_map, interests

    with working_context() as context:
        interest_map.map_interests(context, every_page=True)
    with_consent(partial(interests.forget, interest_id=interest_id), yes)


def _print_interests(described: "Interests") -> None:
    rows = [
        (
            interest["id"],
            interest["name"] + (f" ({interest['steer']:+})" if interest["steer"] else ""),
            f"{interest['share']:.0%}",
            interest["pages"],
            f"{_sparkline(interest['trend'])} {interest['direction'] or ''}",
            ", ".join([*interest["entities"][:2], *interest["words"]][:5]),
        )
        for interest in described["interests"]
    ]
    starters = described["starters"]
    if rows:
        print_table(["Id", "Interest", "Share", "Pages", "12 weeks", "Words"], rows)
    if picked := [starter["name"] for starter in starters if starter["picked"]]:
        say(f"Picked subjects: {', '.join(picked)}.")
    if described["working"]:
        advise("Some pages are still to be learnt from. The next refresh does that.")
    elif not rows and not picked:
        names = ", ".join(starter["name"] for starter in starters)
        advise(f"PrIA sees no interests yet. `pria profile --pick NAME` takes: {names}.")


def _sparkline(values: list[int]) -> str:
    top = max(values) or 1
    return "".join(_BARS[round(value / top * (len(_BARS) - 1))] for value in values)
