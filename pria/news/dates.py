"""Dates as feeds spell them. A spelling that could mean two days gives no date."""

import re
from datetime import UTC, datetime

_MONTH_NAMES = (
    "jan ene gen",
    "feb fev fév",
    "mar mär mrz mrt maa",
    "apr abr avr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug ago aoû aou",
    "sep set",
    "oct out okt ott",
    "nov",
    "dec dez dic déc",
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_ZONE_HOURS = {
    "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8,
    "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3, "hkt": 8, "sgt": 8, "jst": 9,
    "kst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
}  # fmt: skip

_DAY, _NAME, _YEAR = r"(?P<day>\d\d?)", r"(?P<month>[^\W\d]{3,})\.?", r"(?P<year>\d{4})"
_ANY_YEAR = r"(?P<year>\d{4}|\d\d\b(?!:))"
_LATE_DAY = r"(?P<day>1[3-9]|[23]\d)"
_DAYS = [
    re.compile(pattern)
    for pattern in (
        rf"\b{_DAY}(?:\.|st|nd|rd|th|er)?[ -](?:de )?{_NAME},?[ -](?:de )?{_ANY_YEAR}",
        rf"\b{_YEAR} ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?{_DAY}",
        rf"\b{_NAME} {_DAY}(?:st|nd|rd|th)?,? (?:[\d:]{{8}} (?:\S+ )?)?{_YEAR}",
        rf"\b{_DAY}\.(?P<month>\d\d?)\.{_YEAR}",
        # With slashes, only a number past 12 tells the day from the month.
        rf"\b{_LATE_DAY}/(?P<month>\d\d?)/{_YEAR}",
        rf"\b(?P<month>\d\d?)/{_LATE_DAY}/{_YEAR}",
    )
]
_TIME = re.compile(
    r"(?<![+\d])(?P<hour>\d\d?)[:h时時](?P<minute>\d\d)分?(?::?(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]m\b)? ?(?P<zone>[a-z]*)"
    r" ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?"
)


def parse_date(text: str) -> float | None:
    """Unix seconds. A time with no zone is read as UTC."""
    text = " ".join(text[:200].lower().split())
    day = next(filter(None, (pattern.search(text) for pattern in _DAYS)), None)
    if not day:
        return None
    name, year = day["month"], int(day["year"])
    month = int(name) if name.isdecimal() else _MONTHS.get(name[:4], _MONTHS.get(name[:3], 0))
    if year < 100:
        year += 2000 if year < 70 else 1900
    try:
        midnight = datetime(year, month, int(day["day"]), tzinfo=UTC).timestamp()
    except ValueError:
        return None
    # Publishing systems write the year 1 or 1970 when they have no date.
    return midnight + _seconds_into_day(text) if 1970 < year < 3000 else None


def _seconds_into_day(text: str) -> int:
    time = _TIME.search(text)
    if not time:
        return 0
    hour = int(time["hour"])
    if time["half"] or "下午" in text:
        hour = hour % 12 + (0 if time["half"] == "am" else 12)
    east = 60 * _ZONE_HOURS.get(time["zone"], 0)
    if time["sign"]:
        east = (60 * int(time["hours"]) + int(time["minutes"] or 0)) * int(f"{time['sign']}1")
    return 60 * (60 * hour + int(time["minute"]) - east) + int(time["second"] or 0)
