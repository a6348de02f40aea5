"""Dates as feeds, exports and people write them. One that could mean two times gives none."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

from pria.clock import DAY, HOUR, MINUTE, WINDOWS_EPOCH

Order = Literal["day first", "month first"]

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
# IST, AST and GST are left out: each names several zones. CST is as RFC 822 defines it.
_ZONES_BY_HOURS = {
    -10: "hst", -9: "akst", -8: "pst akdt", -7: "mst pdt", -6: "cst mdt", -5: "est cdt",
    -4: "edt", -3: "brt art", 0: "z ut utc gmt wet", 1: "bst cet mez wat west",
    2: "cest mesz eet sast", 3: "eest msk eat", 5: "pkt", 7: "wib ict", 8: "hkt sgt awst pht",
    9: "jst kst", 9.5: "acst", 10: "aest", 10.5: "acdt", 11: "aedt", 12: "nzst", 13: "nzdt",
}  # fmt: skip
_ZONES = {name: hours * HOUR for hours, names in _ZONES_BY_HOURS.items() for name in names.split()}
_NO_ZONE = re.compile(r"|uhr|uur|h|hs|hrs|horas|on|mon|tue|wed|thu|fri|sat|sun|\w+day")

_ISO = re.compile(r"\d{4}-?\d\d-?\d\d(?:[T ]\d|$)")
_DAY, _NAME, _YEAR = r"(?P<day>\d\d?)", r"(?P<month>[^\W\d]{3,})\.?", r"(?P<year>\d{4})"
_ANY_YEAR = r"(?P<year>\d{4}|\d\d\b(?!:))"
_NUMBERS = re.compile(rf"\b(?P<one>\d\d?)(?P<mark>[/.-])(?P<two>\d\d?)(?P=mark){_ANY_YEAR}")
_DAYS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<!:)\b{_DAY}(?:\.|st|nd|rd|th|er)?[ /-](?:de |of )?{_NAME},?[ /-](?:de )?{_ANY_YEAR}",
        rf"\b{_YEAR} ?[-/.年] ?(?P<month>\d\d?|[a-z]{{3}}) ?[-/.月] ?{_DAY}",
        rf"\b{_NAME}[ -]{_DAY}(?:st|nd|rd|th)?,?[ -](?:[\d:]{{8}} (?:\S+ )?)?{_YEAR}",
        rf"^{_NAME} (?P<day>){_YEAR}$",
        rf"^{_YEAR}-(?P<month>\d\d)(?P<day>)$",
    )
]
_TIME = re.compile(
    r"(?<![+\d])(?P<hour>\d\d?)[:h时時](?P<minute>\d\d)分?(?::?(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?\(?(?P<zone>[a-z]*)"
    r" ?(?:(?P<sign>[+−-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?"
)

_GROUPED = re.compile(r"\d{1,3}([,. '’\u00a0\u202f])\d{3}(\1\d{3})+")
_LATEST = 4_102_444_800  # The year 2100.
_SPREADSHEET_EPOCH_DAYS = 25_569


def parse_date(written: object, order: Order | None = None) -> float | None:
    """Unix seconds, from words or from any epoch's count. A time with no zone is read as UTC."""
    text = " ".join(str(written or "")[:200].split())
    if grouped := _GROUPED.match(text):
        text = text.replace(grouped[1], "")
    try:
        moment = _of_number(float(text.replace(",", ".")))
    except ValueError:
        moment = _of_text(text, order)
    # Publishing systems write the year 1 or 1970 when they have no date.
    return moment if moment and 365 * DAY <= moment < _LATEST else None


def parse_dates(column: list[str], usual: Order | None = None) -> list[float | None]:
    """Whether 01/02/2024 is in February is shown by the column's other dates, or is not known."""
    orders = {_order_of(numbers) for text in column if (numbers := _NUMBERS.search(text))} - {None}
    order = orders.pop() if len(orders) == 1 else usual
    return [parse_date(text, order) for text in column]


def month_called(name: str) -> int:
    """From 1 to 12, or 0 if it is no month."""
    return _MONTHS.get(name[:4]) or _MONTHS.get(name[:3], 0)


def _of_number(number: float) -> float | None:
    if 20_000 < number < 80_000:
        return (number - _SPREADSHEET_EPOCH_DAYS) * DAY
    if 19_700_101 <= number <= 21_000_101:
        return _of_text(str(int(number)), None)
    if 1.2e16 < number < 1.6e16:
        return number / 1e6 + WINDOWS_EPOCH
    # Seconds, milliseconds, microseconds or nanoseconds: only one gives a date in range.
    scaled = (number / scale for scale in (1, 1e3, 1e6, 1e9))
    return next((moment for moment in scaled if 1e8 <= moment < _LATEST), None)


def _of_text(text: str, order: Order | None) -> float | None:
    if _ISO.match(text):
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    text = text.lower()
    midnight, seconds = _midnight(text, order), _seconds_into_day(text)
    return None if midnight is None or seconds is None else midnight + seconds


def _midnight(text: str, order: Order | None) -> float | None:
    if found := next(filter(None, (pattern.search(text) for pattern in _DAYS)), None):
        day, month = found["day"] or "1", found["month"]
    elif (found := _NUMBERS.search(text)) and (order := _order_of(found) or order):
        day, month = found.group("one", "two")[:: 1 if order == "day first" else -1]
    elif found and int(found["one"]) == int(found["two"]):
        day = month = found["one"]
    else:
        return None
    year = int(found["year"])
    if len(found["year"]) == 2:
        year += 2000 if year < 70 else 1900
    try:
        number = int(month) if month.isdecimal() else month_called(month)
        return datetime(year, number, int(day), tzinfo=UTC).timestamp()
    except ValueError:
        return None


def _order_of(numbers: re.Match[str]) -> Order | None:
    if int(numbers["two"]) > 12:
        return "month first"
    return "day first" if int(numbers["one"]) > 12 or numbers["mark"] == "." else None


def _seconds_into_day(text: str) -> float | None:
    """Counted from midnight in UTC. None if the zone is unknown or ambiguous."""
    time = _TIME.search(text)
    if not time:
        return 0
    hour, zone = int(time["hour"]), time["zone"]
    if time["half"] or "下午" in text:
        hour = hour % 12 + (0 if time["half"] == "a" else 12)
    east: float
    if time["sign"]:
        east = HOUR * int(time["hours"]) + MINUTE * int(time["minutes"] or 0)
        east *= 1 if time["sign"] == "+" else -1
    elif zone in _ZONES or _NO_ZONE.fullmatch(zone) or month_called(zone):
        east = _ZONES.get(zone, 0)
    else:
        return None
    return HOUR * hour + MINUTE * int(time["minute"]) + int(time["second"] or 0) - east
