"""What a whole history says about one of its pages, whichever part of it is being read."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from pria.clock import DAY
from pria.model.history import Visit

ENOUGH_DAYS = 12
NEIGHBOURS = 12

Neighbour = tuple[str, str]
"""The address and title of a page."""


class Habits(Protocol):
    def days_visited(self, url: str) -> int:
        """On how many different days, counting no further than ENOUGH_DAYS."""

    def neighbours(self, origin: str) -> list[Neighbour]:
        """Up to NEIGHBOURS pages of one host."""


def origin_of(url: str) -> str:
    return "/".join(url.split("/", 3)[:3])


class ListedHabits:
    """The habits in a list of visits, as an import gives."""

    def __init__(self, visits: Iterable[Visit]) -> None:
        self._days: dict[str, tuple[int, ...]] = {}
        self._neighbours: dict[str, list[Neighbour]] = defaultdict(list)
        for visit in visits:
            if visit.url not in self._days and visit.signal in ("visit", "bookmark"):
                neighbours = self._neighbours[origin_of(visit.url)]
                if len(neighbours) < NEIGHBOURS:
                    neighbours.append((visit.url, visit.title))
            days, day = self._days.get(visit.url, ()), int((visit.at or 0) // DAY)
            if day not in days and len(days) < ENOUGH_DAYS:
                self._days[visit.url] = (*days, day)

    def days_visited(self, url: str) -> int:
        return len(self._days[url])

    def neighbours(self, origin: str) -> list[Neighbour]:
        return self._neighbours.get(origin, [])
