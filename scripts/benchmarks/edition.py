"""Each real day's first five cards for a reader of sport alone, and whether any card repeats.

    PRIA_EXTRAS=dev scripts/run python -m scripts.benchmarks.edition [REFRESHES_A_DAY]

Whether the five are different main events is judged by reading them.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.real_days.readers import READERS
from scripts.benchmarks.real_days.replay import Replay

DAYS = range(1, 6)


def main(polls):
    shown = set()
    with TemporaryDirectory() as folder, Replay(Path(folder), READERS["sport"], DAYS) as replay:
        for day in DAYS:
            replay.live(day, polls)
            cards = replay.cards()
            replay.pria("today", "--done")
            again = [card for card in cards if card["id"] in shown]
            repeats = sum(card["url"] in shown for card in cards)
            print(
                f"\nDay {day}: {len(cards)} cards, {repeats} with an address shown before, "
                f"{len(again)} of a story shown before, {len(replay.cards())} left after --done"
            )
            for card in cards[:5]:
                print(f"  {card['section']}, {card['outlets']:>2} outlets: {card['title']}")
            for card in again:
                print(f"  update={card['update']}: {card['previously']} -> {card['title']}")
            shown.update(card[key] for card in cards for key in ("id", "url"))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
