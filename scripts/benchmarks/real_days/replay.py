"""One reader's laptop, living through days of the archive with the real commands."""

import json
import os
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import tomlkit

from pria.clock import DAY
from pria.home import Home
from scripts.benchmarks.real_days import analyses, archive
from scripts.benchmarks.real_days.newsstand import Newsstand
from tests.support.browsers import write_chromium

_CLOCK = Path(__file__).with_name("clock")


class Replay:
    """`with Replay(folder, reader, days) as replay: for day in days: replay.live(day)`.

    All dates are moved so that the last day ends now, and the home can be used afterwards.
    """

    def __init__(self, folder, reader, days, feeds=None, cached=True, items=None):
        self.home, self.reader, self._cached = Home.under(folder), reader, cached
        self._shift = round(time.time() - archive.end_of(days[-1]))
        feeds = feeds or archive.feeds(reader.languages)
        items = items or [each for each in archive.items() if each.at > archive.end_of(days[0] - 1)]
        self.newsstand = Newsstand(feeds, items, self._shift)
        self.newsstand.moment = archive.end_of(days[0] - 1)

    def __enter__(self):
        self.home.root.mkdir(parents=True, exist_ok=True)
        self.home.settings_file.write_text(tomlkit.dumps(self._settings()))
        analyses.share_hash_key(self.home)
        opml = self.home.root / "feeds.opml"
        opml.write_text(self.newsstand.opml(), "utf-8")
        self.pria("feeds", "add", opml)
        self.newsstand.__enter__()
        return self

    def __exit__(self, *_):
        self.newsstand.__exit__()

    def live(self, day, polls=1):
        """Refresh at even steps up to the day's end, with the earlier days' reading behind."""
        visits = [visit for before in range(1, day) for visit in self.reader.visits(before)]
        shifted = [visit._replace(at=visit.at + self._shift) for visit in visits]
        write_chromium(self.home.root / "History", shifted)
        for left in reversed(range(polls)):
            self.refresh_at(archive.end_of(day) - left * DAY / polls)

    def refresh_at(self, moment):
        """`moment` is in the archive's own time."""
        self.newsstand.moment = moment
        lent = analyses.lent_to(self.home, self.reader.languages) if self._cached else nullcontext()
        with lent:
            self.pria("refresh")

    def now(self):
        return self.newsstand.moment + self._shift

    def cards(self, *options):
        return json.loads(self.pria("today", "--json", *options))

    def pria(self, *arguments):
        """Run a command at the newsstand's moment, and return what it printed."""
        command = [sys.executable, "-m", "pria", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, env=self.environment())
        if result.returncode:
            raise RuntimeError(f"pria {arguments[0]} failed:\n{result.stderr}")
        return result.stdout

    def environment(self):
        paths = filter(None, [str(_CLOCK), os.environ.get("PYTHONPATH")])
        return os.environ | {
            "PRIA_HOME": str(self.home.root),
            "PYTHONPATH": os.pathsep.join(paths),
            "REAL_DAYS_CLOCK_OFFSET": str(self.now() - time.time()),
        }

    def _settings(self):
        return {
            "history": {"discover": False, "paths": ["History"]},
            "feeds": {"defaults": False, "languages": list(self.reader.languages)},
            "network": {"proxy": self.newsstand.url},
            "phone": {"lan_address": "127.0.0.1"},
        }
