"""Dates as exports and spreadsheets spell them."""

import re
from datetime import UTC, datetime
from typing import Any

from pria.clock import DAY

LATEST = 4_102_444_800  # The year 2100.
_WINDOWS_EPOCH = 11_644_473_600
_SPREADSHEET_EPOCH_DAYS = 25_569
_NUMERIC = re.compile(r"\s*(\d\d?)([/.-])(\d\d?)\2\d\d")
_GROUPED = re.compile(r"\d{1,3}([,. '’\u00a0\u202f])\d{3}(\1\d{3})+")


def moment_of(value: Any, day_first: bool = False) -> float | None:
    """Unix time, or None where there is no date. Times with no zone are taken as UTC."""
    text = str(value or "").strip()[:100]
    if grouped := _GROUPED.match(text):
        text = text.replace(grouped[1], "")
    try:
        moment = _of_number(float(text.replace(",", ".")))
    except ValueError:
        moment = _of_text(text, day_first)
    return moment if moment is not None and 0 < moment < LATEST else None


def moments_of(column: list[str]) -> list[float | None]:
    """Whether 01/02/2024 is in February is shown by the column's other dates, or is not known."""
    dates = [match for value in column if (match := _NUMERIC.match(value))]
    day_first = any(int(date[1]) > 12 or date[2] == "." for date in dates)
    is_known = day_first or any(int(date[3]) > 12 for date in dates)
    unclear = set() if is_known else {date.string for date in dates if date[1] != date[3]}
    return [None if value in unclear else moment_of(value, day_first) for value in column]


def _of_number(number: float) -> float | None:
    if 20_000 < number < 80_000:
        return (number - _SPREADSHEET_EPOCH_DAYS) * DAY
    if 19_700_101 <= number <= 21_000_101:
        return _of_text(str(int(number)), day_first=False)
    if 1.2e16 < number < 1.6e16:
        return number / 1e6 - _WINDOWS_EPOCH
    # Seconds, milliseconds, microseconds or nanoseconds: only one gives a date in range.
    scaled = (number / scale for scale in (1, 1e3, 1e6, 1e9))
    return next((moment for moment in scaled if 1e8 < moment < LATEST), None)


def _of_text(text: str, day_first: bool) -> float | None:
    from dateutil import parser

    if not any(character.isdigit() for character in text):
        return None
    try:
        try:
            parsed = datetime.fromisoformat(text)
        except ValueError:
            zone_free = {"default": datetime(1970, 1, 1, tzinfo=UTC), "tzinfos": _named_zone}
            parsed = parser.parse(text, dayfirst=day_first and not text[:4].isdigit(), **zone_free)
        return parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()
    except (ValueError, ArithmeticError):
        return None


def _named_zone(name: str | None, offset: int | None) -> int:
    return offset or 0
