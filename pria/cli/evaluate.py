"""`pria eval`."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated, Any

import typer

from pria.cli.console import JsonFlag, print_json, print_table, progress_bars, say, working_context
from pria.errors import InputError
from pria.process_settings import spare_memory

commands = typer.Typer()


class RankerName(StrEnum):
    PPR = auto()
    PAPER = auto()
    TFIDF = auto()
    CENTROID = auto()
    RANDOM = auto()


@commands.command("eval")
def evaluate(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Holds news.tsv and behaviors.tsv, as in MIND.")
    ],
    ranker: Annotated[
        RankerName, typer.Option(case_sensitive=False, help="PrIA's own ranker, or a baseline.")
    ] = RankerName.PPR,
    predictions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Write each candidate's rank here."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Replay a click log, and measure how well it is ranked."""
    spare_memory()
    from pria.evaluation.clicklog import read_click_log
    from pria.evaluation.rankers import RANKERS
    from pria.evaluation.replay import Replay, prediction_lines
    from pria.evaluation.summary import measure, quality, summarise

    log = read_click_log(folder)
    if predictions:
        _check_destination(predictions, folder)
    elif not log.is_labelled:
        raise InputError("The log has no labels to measure by. Add --predictions FILE for ranks.")
    _install_models()
    with progress_bars() as progress:
        replay = Replay.of(log, progress)
        if ranker is RankerName.PPR:
            orders, shown = replay.orders_of_product(progress)
        else:
            orders, shown = replay.orders(RANKERS[ranker], progress), []
    if predictions:
        predictions.write_text(prediction_lines(log, orders), encoding="utf-8")
    summary = {"ranker": ranker.value, **summarise(log.impressions, orders)}
    if shown:
        summary["shown"] = quality(measure(log.impressions, shown))
    (print_json if as_json else _print_summary)(summary)


def _check_destination(predictions: Path, folder: Path) -> None:
    """Fail now, and not after minutes of work."""
    spare_memory()
    from pria.evaluation.clicklog import BEHAVIORS, NEWS

    if predictions.exists() and any(predictions.samefile(folder / n) for n in (NEWS, BEHAVIORS)):
        raise InputError(f"{predictions} is part of the log. Give another file for the ranks.")
    predictions.open("a").close()


def _install_models() -> None:
    from pria.assistant.models import install_models
    from pria.language.model_files import models_ready
    from pria.language.models import ENGLISH

    # Only a download needs the user's own store, for the ledger.
    if not models_ready(ENGLISH.models):
        with working_context() as context:
            install_models(context, ENGLISH.models)


def _print_summary(summary: dict[str, Any]) -> None:
    say("{ranker}: {impressions:,} impressions of {readers:,} readers".format(**summary))
    if unjudged := summary["impressions"] - summary["judged"]:
        say(f"{unjudged:,} are not measured, as they lack either a read or an unread candidate.")
    lists = {"By score": summary} | ({"As shown": summary["shown"]} if "shown" in summary else {})
    rows = [
        (name, *(_with_interval(figures, name) for figures in lists.values()))
        for name in summary["intervals"]
    ]
    if rows:
        print_table(("Metric (95% interval)", *lists), rows)


def _with_interval(figures: dict[str, Any], name: str) -> str:
    return "{:.4f} ({:.4f} to {:.4f})".format(figures[name], *figures["intervals"][name])
