"""Real days of news, replayed to the real commands. Prints each day's cards with their reasons.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.real_days
    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.real_days sport --days 3 --app

Nothing leaves this machine, so run `pria models` first. A reader's history is drawn from the days
before the one shown, and is empty on day 1. A * marks a card from a section that the reader reads.
"""

import argparse
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.real_days import archive
from scripts.benchmarks.real_days.readers import READERS
from scripts.benchmarks.real_days.replay import Replay


def show(cards, reader):
    section = None
    for rank, card in enumerate(cards, 1):
        if card.get("section") != section:
            print(f"-- {(section := card['section'])}")
        coverage = [card, *card["also"]]
        star = "*" if any(reader.reads(each["url"]) for each in coverage) else " "
        others = f" +{len(card['also'])}" if card["also"] else ""
        print(f"{rank:>3}{star} {card['title']} ({card['source']}{others})\n       {card['why']}")


def serve_app(replay):
    command = [sys.executable, "-m", "pria", "up", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, env=replay.environment()) as daemon:
        try:
            with suppress(KeyboardInterrupt):
                daemon.wait()
        finally:
            daemon.terminate()


def run(name, folder, options):
    reader, days = READERS[name], options.days
    feeds = archive.feeds(options.feed_languages or reader.languages, options.feeds)
    with Replay(folder / name, reader, days, feeds, not options.analyse_again) as replay:
        for day in days:
            replay.live(day, options.polls)
            print(f"\n== {name}, {day} January")
            show(replay.cards(*(["-n", options.n] if options.n else [])), reader)
            sys.stdout.flush()
            if options.done and not (options.app and day == days[-1]):
                replay.pria("today", "--done")
        if options.app:
            serve_app(replay)


def day_range(text):
    first, _, last = text.partition("-")
    days = range(int(first), int(last or first) + 1)
    if not days or not set(days) <= set(archive.DAYS):
        raise argparse.ArgumentTypeError("give a day from 1 to 5, or a range such as 2-4")
    return days


def parse_options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("readers", nargs="*", help=f"any of {', '.join(READERS)}; by default all")
    add("--days", type=day_range, default=archive.DAYS, help="such as 3, or 2-4")
    add("--feeds", type=int, metavar="N", help="only the N busiest feeds")
    add("--feed-languages", nargs="+", metavar="L", help="of en, de, pl; by default the reader's")
    add("--polls", type=int, default=1, metavar="N", help="refreshes a day")
    add("-n", type=int, help="cards a day; by default the edition")
    add("--done", action="store_true", help="mark each day's edition as seen")
    add("--app", action="store_true", help="leave the app running on the last day")
    add("--keep", type=Path, metavar="FOLDER", help="keep each home as FOLDER/READER")
    add("--analyse-again", action="store_true", help="use no analysis from an earlier run")
    options = parser.parse_args()
    for name in options.readers:
        if name not in READERS:
            parser.error(f"there is no reader called {name}")
    options.readers = options.readers or list(READERS)
    for name in options.readers:
        if options.keep and (options.keep / name).exists():
            parser.error(f"{options.keep / name} exists already")
    return options


def main():
    options = parse_options()
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    with TemporaryDirectory() as folder:
        for name in options.readers:
            run(name, options.keep or Path(folder), options)


if __name__ == "__main__":
    main()
