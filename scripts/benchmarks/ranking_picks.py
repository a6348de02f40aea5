"""The picks of readers of different subjects on a real day, and how many of them they share.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.ranking_picks [DAY [READER...]]

A * marks a card from one of the reader's own sections or sites. That is a floor: a football story
from a general outlet has no section, so read the rest.
"""

import sys
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.real_days.readers import READERS
from scripts.benchmarks.real_days.replay import Replay

SUBJECTS = ("sport", "science", "business", "games", "culture")


def picks_of(name, day, folder):
    reader = READERS[name]
    with Replay(folder / name, reader, range(day, day + 1)) as replay:
        replay.live(day)
        picks = [card for card in replay.cards() if card["section"] == "picks"]
        interests = replay.pria("profile")
    own = [any(reader.reads(each["url"]) for each in [card, *card["also"]]) for card in picks]
    print(f"\n== {name}: {sum(own)} of {len(picks)} picks are from the reader's sections")
    for card, is_own in zip(picks, own, strict=True):
        print(f"{'*' if is_own else ' '} {card['title']}\n      {card['why']}")
    print(interests, flush=True)
    return {card["title"] for card in picks}


def main(day="4", *names):
    with TemporaryDirectory() as folder:
        picks = {name: picks_of(name, int(day), Path(folder)) for name in names or SUBJECTS}
    shared = (len(first & second) for first, second in combinations(picks.values(), 2))
    print(f"Two readers share at most {max(shared, default=0)} picks.")


if __name__ == "__main__":
    main(*sys.argv[1:])
