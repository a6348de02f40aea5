"""The `attack-lab` command. Heavy modules are imported late, so that `--help` is quick."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from attack_lab.report.results import Results
from pria.cli.console import JsonFlag, advise, print_json, progress_bars, say, working_context
from pria.cli.main import run_with_advice
from pria.errors import InputError
from pria.files import private_dir
from pria.home import Home
from pria.process_settings import spare_cpu
from pria.progress import Progress

if TYPE_CHECKING:
    from attack_lab.tables.reader import Table

app = typer.Typer(
    help="What a cloud recommender would leak. A simulation: it contacts no real service.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", file_okay=False, help="Write an HTML report and CSV files here."),
]
Ratings = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="PATH",
        help="MovieLens, any table of user, item and rating, or a folder that holds one. "
        "Without it, the lab offers to download MovieLens 100K.",
    ),
]
Targets = Annotated[
    int, typer.Option(min=1, max=5000, help="Attack a sample of at most this many users.")
]


@app.command()
def paper(
    data: Ratings = None,
    targets: Targets = 1000,
    seed: Seed = 0,
    out: Out = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the Sybil paper's experiments again, and judge its claims."""
    from attack_lab.paper.run import run

    _deliver(partial(run, _table(data), targets, seed), out, as_json)


@app.command()
def me(
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Take the crowd from a click log in MIND's layout."),
    ] = None,
    seed: Seed = 0,
    out: Out = None,
    as_json: JsonFlag = False,
) -> None:
    """See which of your own headlines a cloud recommender would give away."""
    from attack_lab.me.run import run

    _deliver(partial(run, Home.of_user(), data, seed), out, as_json, in_browser=True)


@app.command()
def defences(
    data: Ratings = None,
    targets: Targets = 150,
    seed: Seed = 0,
    out: Out = None,
    as_json: JsonFlag = False,
) -> None:
    """Try stronger attacks on other services, and weigh leak against quality."""
    from attack_lab.defences.run import run

    _deliver(partial(run, _table(data), targets, seed), out, as_json)


@app.command()
def aggregator(
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="A click log in MIND's layout, with categories.")
    ],
    readers: Annotated[
        int, typer.Option(min=1, help="Use a sample of at most this many readers.")
    ] = 2500,
    seed: Seed = 0,
    out: Out = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure what a news aggregator learns from each kind of client, and what each finds."""
    from attack_lab.aggregator.run import run

    _deliver(partial(run, data, readers, seed), out, as_json)


def _table(data: Path | None) -> "Table":
    from attack_lab.tables.reader import read_table

    return read_table(data or _movielens())


def _movielens() -> Path:
    from attack_lab.tables import movielens

    if not movielens.cached_path().exists():
        advise(movielens.TERMS)
        typer.echo("Accept these terms and download it? [y/N] ", nl=False, err=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("Nothing was downloaded. Answer y, or give a table with --data PATH.")
        with working_context() as context:
            movielens.download(context)
    return movielens.cached_path()


def _deliver(
    work: Callable[[Progress], Results], out: Path | None, as_json: bool, in_browser: bool = False
) -> None:
    if out:
        private_dir(out)  # A folder that cannot be made should fail before the work, not after.
    with progress_bars() as progress:
        results = work(progress)
    if as_json:
        print_json(results.data)
    else:
        say("\n".join(results.summary))
    if out:
        advise(f"\nThe report is in {results.save(out)}")
    elif not as_json:
        advise(_view(results) if in_browser else "\nFor a report with plots, add --out DIR.")


def _view(results: Results) -> str:
    from attack_lab.report.viewing import has_browser, show_once

    if has_browser():
        advise("\nOpening the full report in your browser.")
        if show_once(results.page()):
            return "It was not saved, and cannot be reloaded. To keep a copy, add --out DIR."
    return "\nNo browser opened the full report. To save it as a file, add --out DIR."


def main() -> None:
    spare_cpu()
    run_with_advice(app)
