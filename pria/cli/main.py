"""The `pria` command."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from pria import __version__
from pria.cli import (
    accounts,
    digest,
    evaluate,
    extension,
    feedback,
    feeds,
    history,
    imports,
    phone,
    privacy,
    profile,
    recall,
    running,
    service,
    sites,
    upkeep,
)
from pria.cli.console import advise
from pria.errors import PriaError, advice_for
from pria.process_settings import spare_cpu

app = typer.Typer(
    help="PrIA, a private news assistant.", no_args_is_help=True, pretty_exceptions_enable=False
)

_PANELS = {
    "Start": [running, service],
    "Read": [digest, feedback, recall, profile],
    "Sources": [feeds, imports, history, sites, extension, accounts],
    "Phone": [phone],
    "Your data": [privacy, upkeep],
    "Measure": [evaluate],
}
for panel, areas in _PANELS.items():
    for area in areas:
        for command in (*area.commands.registered_commands, *area.commands.registered_groups):
            command.rich_help_panel = panel
        app.add_typer(area.commands)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"pria {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def run_with_advice(program: Callable[[], object]) -> None:
    """Turn expected failures into one line of advice and exit status 1."""
    # A pipe on Windows, or a C locale, would otherwise stop at the first foreign name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        program()
    except (PriaError, OSError) as error:
        advise(f"Error: {advice_for(error)}")
        sys.exit(1)


def main() -> None:
    spare_cpu()
    run_with_advice(app)
