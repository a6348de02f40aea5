"""What a request brings back, and what is noted of it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http.client import responses

from pria.clock import DAY, HOUR
from pria.errors import NetworkError

MAX_WAIT = 7 * DAY


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    """Names are in lower case."""
    body: bytes
    url: str
    """Where the redirects ended."""
    public: bool = False
    """Whether it came from outside the user's network. If so, its links may not lead inside."""
    moved_to: str | None = None
    """Where the address now is, if its first redirects were permanent."""

    def checked(self) -> "Reply":
        if not 200 <= self.status < 300:
            meaning = f"{self.status} {responses.get(self.status, '')}".strip()
            raise NetworkError(f"The server answered {meaning}.")
        return self

    def retry_at(self, now: float) -> float | None:
        """When to ask again, if the server has asked to be left alone."""
        asked = self.headers.get("retry-after", "").strip()
        if self.status not in (429, 503):
            return None
        if asked.isascii() and asked.isdigit():
            return now + min(float(asked), MAX_WAIT)
        try:
            if date := parsedate_tz(asked):
                return min(mktime_tz(date), now + MAX_WAIT)
        except (ValueError, OverflowError):
            pass
        return now + HOUR if self.status == 429 else None


@dataclass
class LedgerEntry:
    method: str
    url: str
    purpose: str
    proxied: bool
    status: int | None = None
    """None if no reply came."""
    bytes: int = 0
    error: str | None = "PrIA was stopped before the reply came."


Recorder = Callable[[LedgerEntry], AbstractContextManager[object]]
"""Notes a request on entering, before it is sent, and what became of it on leaving."""


def is_waiting(retry_at: float | None, now: float) -> bool:
    # A wait longer than any that PrIA accepts means that the clock has been set back.
    return retry_at is not None and now < retry_at <= now + MAX_WAIT
