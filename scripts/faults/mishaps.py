"""Browsing, deletions, file swaps, clock jumps, imports, marks, pauses, restores and crashes.

    PRIA_EXTRAS=dev scripts/run python -m scripts.faults.mishaps [--steps 10000]

Promises 5 and 8 are checked after each step. A failure names the seed that repeats it.
"""

import argparse
import sys
from collections import Counter

from tests.support.mishaps.run import live

STEPS_OF_A_LIFE = 125


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    done = Counter()
    for seed, start in enumerate(range(0, options.steps, STEPS_OF_A_LIFE), options.seed):
        done += live(seed, min(STEPS_OF_A_LIFE, options.steps - start))
        print(f"seed {seed} holds", file=sys.stderr)
    print(", ".join(f"{name} {count:,}" for name, count in done.most_common()))
    print(f"{options.steps:,} steps, and promises 5 and 8 held after each")


if __name__ == "__main__":
    main()
