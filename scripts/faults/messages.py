"""Kill the relay and the daemon at random while messages pass, and count what went wrong.

python -m scripts.faults.messages [--messages 1000] [--seed 0]
"""

import argparse
import json
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.killed_messages import run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        result = run(playwright, Path(folder), arguments.messages, arguments.seed, longest_life=10)
    print(json.dumps(result, indent=2))
    raise SystemExit(
        0 if result["in order"] and not (result["damaged"] or result["doubled"]) else 1
    )


if __name__ == "__main__":
    main()
