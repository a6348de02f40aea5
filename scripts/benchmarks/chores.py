"""What chores cost the ranking, through the real import path.

Each reader of a click log becomes a Chromium database: their headlines with site names on the
titles, and four chore visits for each. Every other reader has no dwell times.

    python -m scripts.benchmarks.chores ../shared/data/mind [--readers N]
"""

import argparse
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pria.assistant.context import Context, open_context
from pria.assistant.history.importing import import_paths, undo_import
from pria.evaluation.clicklog import ClickLog, read_click_log
from pria.evaluation.rankers import ppr
from pria.evaluation.replay import HISTORY_DAYS, Replay, best_first
from pria.evaluation.summary import Measured, intervals, measure
from pria.history.address import locate
from pria.home import Home
from pria.language.texts import text_of
from pria.model.history import Visit
from pria.profile.reads import Reads
from scripts.benchmarks.browsing import SETS, Browsing
from tests.support.browsers import write_chromium

History = dict[str, float]
"""The text and weight of each page, oldest first."""


class Trial(NamedTuple):
    filtered: list[History]
    unfiltered: list[History]
    counts: Counter[str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--readers", type=int, help="use only the first N impressions")
    parser.add_argument("--sets", nargs="+", default=SETS, choices=SETS)
    parser.add_argument("--unfiltered", action="store_true", help="also rank with no filter")
    options = parser.parse_args()
    log = read_click_log(options.log)
    impressions = log.impressions[: options.readers]
    headlines = [[log.texts[article] for article in shown.history] for shown in impressions]

    trials = {name: run_trial(name, headlines) for name in options.sets}
    runs = {"clean": [dict.fromkeys(history, 1.0) for history in headlines]}
    for name, trial in trials.items():
        runs[name] = trial.filtered
        if options.unfiltered:
            runs[f"{name}, unfiltered"] = trial.unfiltered
    replay = replay_of(log, [history for run in runs.values() for history in run])

    print(f"{len(impressions)} impressions")
    measured = {name: rank(replay, run) for name, run in runs.items()}
    for name, (readers, values) in measured.items():
        change = Measured(readers, values - measured["clean"].values)
        low, high = intervals(change)[0]
        print(f"{name:22} AUC {values[:, 0].mean():.4f}, change {low:+.4f} to {high:+.4f} (95%)")
    for name, (_, _, counts) in trials.items():
        print(
            f"{name}: articles kept {counts['kept'] / counts['articles']:.1%}, "
            f"headline exact {counts['exact'] / counts['kept']:.1%}, "
            f"chore visits kept {counts['leaked'] / counts['chores']:.1%}"
        )


def run_trial(name: str, readers: list[list[str]]) -> Trial:
    trial, browsing = Trial([], [], Counter()), Browsing(name, time.time())
    with tempfile.TemporaryDirectory() as folder, open_context(Home.under(Path(folder))) as context:
        for number, headlines in enumerate(readers):
            articles = browsing.articles(headlines, has_dwell=number % 2 == 0)
            chores = [visit for _, visit in browsing.chores(len(articles), number % 2 == 0)]
            stored = imported(context, write_chromium(Path(folder) / "History", articles + chores))
            trial.filtered.append(dict(stored.values()))
            trial.unfiltered.append({visit.title: 1.0 for visit in articles + chores})
            texts = [stored.get(key_of(visit), [None])[0] for visit in articles]
            trial.counts.update(
                articles=len(articles),
                kept=sum(text is not None for text in texts),
                exact=sum(
                    text == headline for text, headline in zip(texts, headlines, strict=True)
                ),
                chores=len(chores),
                leaked=sum(key_of(visit) in stored for visit in chores),
            )
    return trial


def imported(context: Context, database: Path) -> dict[str, tuple[str, float]]:
    """The text and weight of each page that an import stores, by key. It is then undone."""
    report = import_paths(context, [database])
    rows = context.store.rows("SELECT key, title, url, weight FROM pages ORDER BY last_read")
    for one in report["imports"]:
        undo_import(context, one["id"])
    return {key: (text_of(title, url=url), weight) for key, title, url, weight in rows}


def replay_of(log: ClickLog, histories: list[History]) -> Replay:
    """Each text is its own id, so that it is analysed once."""
    texts = list({text: None for history in histories for text in history})
    holder = replace(log.impressions[0], history=texts)
    return Replay.of(
        ClickLog(log.texts | {text: text for text in texts}, [*log.impressions, holder])
    )


def rank(replay: Replay, histories: list[History]) -> Measured:
    impressions, orders = replay.log.impressions[: len(histories)], []
    for shown, history in zip(impressions, histories, strict=True):
        reads = Reads.plain(replay.corpus(history), np.linspace(HISTORY_DAYS, 0, len(history)))
        reads = replace(reads, weights=np.array(list(history.values()), dtype=np.float32))
        orders.append(best_first(shown, ppr(reads, replay.pool, replay.slate(shown))))
    return measure(impressions, orders)


def key_of(visit: Visit) -> str:
    place = locate(visit.url)
    return place.key if place else ""


if __name__ == "__main__":
    main()
