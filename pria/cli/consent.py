"""Anything destructive first says what will go."""

import sys
from dataclasses import asdict
from typing import Annotated, Protocol

import typer

from pria.assistant.context import Context
from pria.cli.console import advise, changing_context, print_json, say, user_context
from pria.model.losses import Loss

YesFlag = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")]


class Control(Protocol):
    def __call__(self, context: Context, *, dry_run: bool) -> Loss: ...


def with_consent(
    control: Control,
    yes: bool,
    dry_run: bool = False,
    as_json: bool = False,
    always_ask: bool = False,
) -> Loss:
    """Returns what went. A dry run, or a refusal, ends the command."""
    with user_context() as context:
        loss = control(context, dry_run=True)
    if dry_run:
        if as_json:
            print_json(asdict(loss))
        else:
            say(_announcement(loss, "This would erase {}."))
        raise typer.Exit
    agree(loss, yes, always_ask)
    with changing_context() as context:
        return control(context, dry_run=False)


def agree(
    loss: Loss, yes: bool, always_ask: bool = False, heading: str = "This will erase {}."
) -> None:
    """Only someone at a terminal is asked, so that scripts go on. `always_ask` stops those too."""
    if loss or always_ask:
        advise(_announcement(loss, heading))
        if not yes and (always_ask or _is_at_terminal()):
            typer.confirm("Go on?", abort=True, err=True)


def _is_at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def _announcement(loss: Loss, heading: str) -> str:
    return "\n".join([heading.format(loss), *(f"  Saved: {t}" for t in loss.saves)])
