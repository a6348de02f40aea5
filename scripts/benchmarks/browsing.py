"""Messy browser histories, made from the model-written sets in histories/."""

import random
import re
import tomllib
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote_plus

from pria.clock import DAY
from pria.model.history import Visit

SETS = ("office", "household", "held_out")
CHORES_PER_ARTICLE = 4
DAYS = 60
DAYS_OF_A_ROUTINE = 10


class Browsing:
    def __init__(self, name: str, now: float, seed: int = 0) -> None:
        path = Path(__file__).with_name("histories") / f"{name}.toml"
        tables = tomllib.loads(path.read_text("utf-8"))
        self._slots: dict[str, list[str]] = tables.pop("slots")
        self.lines = {kind: text.strip().splitlines() for kind, text in tables.items()}
        self._now, self._random = now, random.Random(seed)

    def articles(self, headlines: Sequence[str], has_dwell: bool) -> list[Visit]:
        """One visit to each, oldest first."""
        times = sorted(self._moment() for _ in headlines)
        return [
            self.visit(self._random.choice(self.lines["publishers"]), at, has_dwell, headline=text)
            for text, at in zip(headlines, times, strict=True)
        ]

    def chores(self, articles: int, has_dwell: bool) -> Iterator[tuple[str, Visit]]:
        """Each with the line it came from. About a third of the visits are routines."""
        count = CHORES_PER_ARTICLE * articles
        routines = min(count // 3 // DAYS_OF_A_ROUTINE, len(self.lines["daily"]))
        for line in self._random.sample(self.lines["daily"], routines):
            visit = self.visit(line, self._now, has_dwell)
            for day in range(DAYS_OF_A_ROUTINE):
                yield line, visit._replace(at=self._now - (day + 0.5) * DAY)
        for line in self._random.choices(
            self.lines["chores"], k=count - routines * DAYS_OF_A_ROUTINE
        ):
            yield line, self.visit(line, self._moment(), has_dwell)

    def visit(self, line: str, at: float, has_dwell: bool, **values: str) -> Visit:
        def fill(slot: re.Match[str]) -> str:
            if slot[1] not in values:
                values[slot[1]] = self._draw(slot[1])
            value = values[slot[1]]
            if slot[2] == "-":
                return "-".join(re.findall(r"[a-z0-9]+", value.lower())[:9])
            return quote_plus(value) if slot[2] else value

        url, _, title = re.sub(r"\{(\w+)([-+]?)\}", fill, line).partition(" ")
        # Chores hold a tab as long as articles do, so dwell alone gives nothing away.
        return Visit(url, title, at, self._random.lognormvariate(3.4, 1.2) if has_dwell else None)

    def _draw(self, slot: str) -> str:
        bits = self._random.getrandbits(128)
        made = {"n": str(1000 + bits % 9_000_000), "hex": f"{bits:032x}"[:12]}
        made["uuid"] = str(uuid.UUID(int=bits))
        return made.get(slot) or self._random.choice(self._slots[slot])

    def _moment(self) -> float:
        return self._now - self._random.uniform(0, DAYS * DAY)
