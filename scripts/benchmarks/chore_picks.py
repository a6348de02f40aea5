"""How many of a reader's picks stay the same with four chores to each article, on a real day.

python -m scripts.benchmarks.chore_picks [DAY [READER...]]
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.browsing import CHORES_PER_ARTICLE, SETS, Browsing
from scripts.benchmarks.page_kinds import written
from scripts.benchmarks.real_days import archive
from scripts.benchmarks.real_days.readers import READERS, Reader
from scripts.benchmarks.real_days.replay import Replay
from tests.support.browsers import Visit

SUBJECTS = ("sport", "science", "business", "games", "culture")


@dataclass
class Busy:
    """A reader with chores: half are the untouched errands, and half from a set of browsing."""

    reader: Reader
    browsing: str

    @property
    def languages(self):
        return self.reader.languages

    def visits(self, day):
        articles, end = self.reader.visits(day), archive.end_of(day)
        browsing = Browsing(self.browsing, end, seed=day)
        half = CHORES_PER_ARTICLE * len(articles) // 2
        chores = list(browsing.chores(len(articles), has_dwell=True))
        errands = [visit for right, visit in written("kinds_untouched.txt") if right != "reading"]
        errands = [errands[(day * half + n) % len(errands)] for n in range(half)]
        routines = [visit for line, visit in chores if line in browsing.lines["daily"]]
        # All but the routines fall on this day, where they would count for most.
        others = [*errands, *(visit for _, visit in chores if visit not in routines)]
        today = others[: 2 * half - len(routines)]
        return [
            *articles,
            *(Visit(visit.url, visit.title, visit.at, 30) for visit in routines),
            *(Visit(each.url, each.title, end - 300 * n - 1, 30) for n, each in enumerate(today)),
        ]


def picks_of(reader, day):
    with TemporaryDirectory() as folder, Replay(Path(folder), reader, [day]) as replay:
        replay.live(day)
        return {card["title"] for card in replay.cards() if card["section"] == "picks"}


def main(day="4", *names):
    same = total = 0
    for number, name in enumerate(names or SUBJECTS):
        clean = picks_of(READERS[name], int(day))
        busy = picks_of(Busy(READERS[name], SETS[number % len(SETS)]), int(day))
        print(f"{name}: {len(clean & busy)} of {len(clean)} picks stay", flush=True)
        same, total = same + len(clean & busy), total + len(clean)
    print(f"{same} of {total} ({same / total:.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
