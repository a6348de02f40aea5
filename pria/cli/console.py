"""How commands talk: results on standard output, progress and advice on standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from pria.assistant.context import Context, open_context
from pria.home import Home
from pria.progress import Progress

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    """Text from a feed or a page title must not be able to steer the terminal."""
    return _CONTROL.sub("", text)


def say(text: str = "", **style: Any) -> None:
    typer.secho(inert(text), **style)


def advise(text: str) -> None:
    typer.echo(inert(text), err=True)


def ask_secret(name: str, confirm: bool = False) -> str:
    """Typed unseen, or piped in. Never an argument, which other accounts can see."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(typer.prompt(name, hide_input=True, confirmation_prompt=confirm, err=True))


def print_json(value: Any) -> None:
    typer.echo(json.dumps(value, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(name, overflow="fold") for name in headings), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(inert(str(cell))) for cell in row))
    Console().print(table)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each step on a terminal; a line for each step in a log or pipe."""
    if not sys.stderr.isatty():
        yield _ProgressLines()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn()
    counts = bars.TaskProgressColumn(), bars.TimeRemainingColumn()
    with bars.Progress(*columns, *counts, console=Console(stderr=True), transient=True) as display:
        tasks: dict[str, bars.TaskID] = {}

        def report(step: str, done: int, total: int) -> None:
            if step not in tasks:
                tasks[step] = display.add_task(step)
            display.update(tasks[step], completed=done, total=total)

        yield report


class _ProgressLines:
    def __init__(self) -> None:
        self._quarters: dict[str, int] = {}

    def __call__(self, step: str, done: int, total: int) -> None:
        quarter = 4 * done // max(total, 1)
        if self._quarters.get(step) != quarter:
            self._quarters[step] = quarter
            advise(f"{step}: {done}/{total}")


@contextmanager
def user_context() -> Iterator[Context]:
    """The user's own PrIA, for a quick command."""
    with open_context(Home.of_user()) as context:
        yield context


@contextmanager
def working_context() -> Iterator[Context]:
    """The same with progress bars. Print results after leaving it."""
    with progress_bars() as progress, open_context(Home.of_user(), progress=progress) as context:
        yield context


@contextmanager
def changing_context() -> Iterator[Context]:
    """For a command that changes something. All that follows from it is done on leaving."""
    from pria.assistant.changes import follow_change

    with working_context() as context:
        yield context
        follow_change(context)
