"""The days that "last month", "on Monday" or "in March 2024" may mean, by the user's calendar."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from pria.clock import DAY
from pria.dates import month_called, parse_date

_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_DAYS_IN = {"day": 1, "week": 7, "month": 31, "year": 366}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {name: n for n, name in enumerate(_NUMBERS.split(), 1)} | {
    "a": 1, "a couple of": 2, "a couple": 2, "a few": 3, "few": 3, "several": 4,
}  # fmt: skip
_DAYS_BACK = {
    "today": 0, "this morning": 0, "this afternoon": 0, "this evening": 0, "tonight": 0,
    "yesterday": 1, "last night": 1,
}  # fmt: skip
_UNIT, _YEAR, _DAY = "|".join(_DAYS_IN), r"19[89]\d|20\d\d", r"\d\d?(?:st|nd|rd|th)?"
# A month's name or a year is a date only after "in" or the like: Theresa May is not one.
_WHEN = re.compile(
    rf"\b(?:(?:from|in|on|the|about|earlier) )*(?:(?P<recent>{'|'.join(_DAYS_BACK)})"
    rf"|(?P<which>last|this|past) (?P<unit>{_UNIT})"
    rf"|(?P<count>\d{{1,2}}|{'|'.join(_COUNTS)}) (?P<units>{_UNIT})s? ago"
    rf"|(?P<iso>(?:{_YEAR})-\d\d-\d\d))(?:['’]s)?\b"
    rf"|\b(?:(?:from|in|on|last|back) )+(?:(?P<weekday>{'|'.join(_WEEKDAYS)})"
    rf"|(?P<whole_year>{_YEAR})"
    rf"|(?:(?P<day>{_DAY}) )?(?P<month>{_MONTH})(?: (?P<late_day>{_DAY})\b)?"
    rf"(?:,? (?P<year>{_YEAR}))?)\b",
    re.IGNORECASE | re.ASCII,
)


class Period(NamedTuple):
    start: float
    end: float


def without_period(text: str, now: float) -> tuple[str, Period | None]:
    """The first phrase that names some days, and the text with that phrase taken out."""
    when = _WHEN.search(text)
    parts = {name: part.lower() for name, part in when.groupdict().items() if part} if when else {}
    days = _days(parts, datetime.fromtimestamp(now, UTC).astimezone().date())
    if not (when and days):
        return text, None
    start, end = (datetime.combine(day, time()).timestamp() for day in days)
    if parts.get("which") in ("last", "past"):
        # "Last month" may mean the calendar's or the past thirty days, so both count.
        end = max(end, now - _DAYS_IN[parts["unit"]] * DAY / 4 * (parts["which"] == "last"))
    return f"{text[: when.start()]} {text[when.end() :]}", Period(start, end)


def _days(parts: dict[str, str], today: date) -> tuple[date, date] | None:
    """The first day, and the one after the last."""
    match parts:
        case {"recent": recent}:
            return _whole("day", today - timedelta(_DAYS_BACK[recent]))
        case {"which": "this", "unit": unit}:
            return _whole(unit, today)
        case {"unit": unit}:
            return _whole(unit, _whole(unit, today)[0] - timedelta(1))
        case {"count": count, "units": unit}:
            length = timedelta(_DAYS_IN[unit])
            day = today - length * (_COUNTS.get(count) or int(count))
            # Nobody remembers exactly.
            return (day - length, day + length + timedelta(1)) if day.year > 1980 else None
        case {"weekday": weekday}:
            back = (today.weekday() - _WEEKDAYS.index(weekday)) % 7 or 7
            return _whole("day", today - timedelta(back))
        case {"whole_year": year}:
            return _whole("year", date(int(year), 1, 1))
        case {"iso": written}:
            return _written("day", written)
        case {"month": month}:
            number = parts.get("day") or parts.get("late_day") or ""
            is_to_come = (month_called(month), int(number.rstrip("stndrh") or 1)) > (
                today.month,
                today.day,
            )
            year = parts.get("year") or str(today.year - is_to_come)
            return _written("day" if number else "month", f"{number or 1} {month} {year}")
    return None


def _written(unit: str, text: str) -> tuple[date, date] | None:
    moment = parse_date(text)
    return _whole(unit, datetime.fromtimestamp(moment, UTC).date()) if moment else None


def _whole(unit: str, day: date) -> tuple[date, date]:
    """The calendar's day, week, month or year that holds `day`."""
    first = {
        "day": day,
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
    after = first + timedelta(_DAYS_IN[unit])
    return first, after.replace(day=1) if unit in ("month", "year") else after
