"""Time is Unix seconds everywhere inside PrIA, and ISO 8601 wherever it is shown."""

from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], float]

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

WINDOWS_EPOCH = -11_644_473_600
"""The start of 1601, from which Chromium counts."""


def iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def iso_or_none(moment: float | None) -> str | None:
    return None if moment is None else iso(moment)
