"""When the user gave an order, in a form that outlives a wrong clock."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from pria.clock import MINUTE

# Clocks that are right still differ a little.
SKEW = MINUTE


@dataclass(frozen=True)
class Moment:
    """The clock's reading, and the times of the latest visits known then.

    If the clock was behind, the visits put the moment later. If it was ahead, its reading lies
    in the future once it is put right, and the visits stand in for it.
    """

    readings: tuple[float, ...]

    def covers(self, at: float, now: float) -> bool:
        """Whether what is dated `at` had happened by this moment."""
        present = now + SKEW
        return any(
            at <= reading and (reading <= present or at > present) for reading in self.readings
        )

    def time(self, now: float) -> float:
        """The best single time for it."""
        past = [reading for reading in self.readings if reading <= now + SKEW]
        return max(past or self.readings, default=0.0)

    def mended(self, now: float, latest_visit: float) -> "Moment":
        """Without its readings from the future, once browsing since then agrees with the clock."""
        past = tuple(reading for reading in self.readings if reading <= now + SKEW)
        return Moment(past) if past and max(past) < latest_visit <= now + SKEW else self

    def or_later(self, other: "Moment") -> "Moment":
        return Moment(tuple(dict.fromkeys(self.readings + other.readings)))

    def as_text(self) -> str:
        return json.dumps(self.readings, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> "Moment":
        return cls(tuple(json.loads(text)))


class Pause(NamedTuple):
    id: float
    """The clock's reading at its start, right or wrong. Copies of the data share it."""
    start: Moment
    end: Moment | None

    def covers(self, at: float, now: float) -> bool:
        return not self.start.covers(at, now) and (self.end is None or self.end.covers(at, now))
