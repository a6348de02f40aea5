"""The picks of readers of different subjects on a real day, and how many of them they share.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.ranking_picks [READER...] [--chores]

A * marks a card from one of the reader's own sections or sites. That is a floor: a football story
from a general outlet has no section, so read the rest.
"""

import argparse
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.browsing import Browsing
from scripts.benchmarks.real_days import archive
from scripts.benchmarks.real_days.readers import READERS, Reader
from scripts.benchmarks.real_days.replay import Replay

SUBJECTS = ["sport", "technology", "science", "business", "games"]
KNOWN = READERS | {"german-sport": Reader(r"spiegel\.de/sport/", ("de", "en"))}


class BusyReader(Reader):
    """Has four chores to each article."""

    def visits(self, day):
        articles = super().visits(day)
        chores = Browsing("held_out", archive.end_of(day), seed=day).chores(len(articles), True)
        return [*articles, *(visit for _, visit in chores)]


def live(reader, day):
    """The reader's picks, and their interests. The news is in every language of the archive."""
    feeds = archive.feeds(("en", "de", "pl") if "de" in reader.languages else reader.languages)
    with TemporaryDirectory() as folder, Replay(Path(folder), reader, [day], feeds) as replay:
        replay.live(day)
        picks = [card for card in replay.cards() if card["section"] == "picks"]
        return picks, replay.pria("profile")


def show(name, picks):
    own = [any(KNOWN[name].reads(each["url"]) for each in [card, *card["also"]]) for card in picks]
    print(f"\n== {name}: {sum(own)} of {len(picks)} picks are from the reader's sections")
    for card, is_own in zip(picks, own, strict=True):
        print(f"{'*' if is_own else ' '} {card['title']}\n      {card['why']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=SUBJECTS, help=", ".join(KNOWN))
    parser.add_argument("--day", type=int, default=3, choices=archive.DAYS[1:])
    parser.add_argument("--chores", action="store_true", help="also live the day with chores")
    options, titles = parser.parse_args(), []
    for name in options.readers:
        picks, interests = live(KNOWN[name], options.day)
        titles.append({card["title"] for card in picks})
        show(name, picks)
        print(interests, flush=True)
        if options.chores:
            busy, _ = live(BusyReader(*KNOWN[name]), options.day)
            same = sum(card["title"] in titles[-1] for card in busy)
            print(f"With chores, {same} of the {len(picks)} picks stay.", flush=True)
    shared = (len(first & second) for first, second in combinations(titles, 2))
    print(f"Two readers share at most {max(shared, default=0)} picks.")


if __name__ == "__main__":
    main()
