"""A token bucket for each caller."""

import time

from pria.clock import Clock
from pria.relay.limits import BURST, PER_SECOND

_SWEEP_ABOVE = 10_000


class RateLimit:
    def __init__(self, now: Clock = time.monotonic) -> None:
        self._now = now
        self._full_at: dict[object, float] = {}

    def allows(self, caller: object) -> bool:
        now = self._now()
        full_at = max(self._full_at.get(caller, now), now) + 1 / PER_SECOND
        if full_at - now > BURST / PER_SECOND:
            return False
        self._full_at[caller] = full_at
        if len(self._full_at) > _SWEEP_ABOVE:
            self._full_at = {name: at for name, at in self._full_at.items() if at > now}
        return True
