from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pria.clock import iso_or_none
from pria.dates import parse_date, parse_dates
from pria.language.periods import without_period

NOW = datetime.fromisoformat("2026-06-17T12:00").timestamp()


@pytest.mark.parametrize(
    ("zone", "meant"),
    [
        ("IST", None),
        ("AST", None),
        ("XYZT", None),
        ("Asia/Kolkata", None),
        ("India Standard Time", None),
        ("(IST)", None),
        ("IST +0530", "04:00"),
        ("+0530 (IST)", "04:00"),
        ("GMT+5:30", "04:00"),
        ("ACST", "00:00"),
        ("MEZ", "08:30"),
        ("Z", "09:30"),
        ("Uhr", "09:30"),
        ("", "09:30"),
    ],
)
def test_an_unclear_zone_is_never_taken_for_utc(zone, meant):
    for day in ("Tue, 06 Jan 2026", "2026-01-06"):
        found = iso_or_none(parse_date(f"{day} 09:30:00 {zone}"))
        assert found == (meant and f"2026-01-06T{meant}:00Z")


@pytest.mark.parametrize(
    "written",
    [
        1710374400,
        "1710374400000",
        "1,710,374,400",
        "13354848000000000",
        "45365",
        "20240314",
        "20240314T000000Z",
        "3/14/24",
        "14-03-2024",
        "14.03.24",
        "14-Mar-24",
        "2024-Mar-14",
        "14th of March, 2024",
        "March 14, 2024 at 12:00 a.m.",
        "00:00 Thursday, 14 March 2024",
    ],
)
def test_spellings_of_one_day(written):
    assert iso_or_none(parse_date(written)) == "2024-03-14T00:00:00Z"


@pytest.mark.parametrize(
    ("others", "meant"),
    [
        (["13/02/2024"], "2024-02-01T00:00:00Z"),
        (["02/13/2024"], "2024-01-02T00:00:00Z"),
        (["13/02/2024", "02/13/2024"], None),
        (["03/03/2024"], None),
    ],
)
def test_a_column_shows_whether_the_day_comes_first(others, meant):
    first, *rest = parse_dates(["01/02/2024", *others])
    assert iso_or_none(first) == meant and all(rest)


PIECES = "0 1 12 31 99 2024 0001 9999 - / . : + T jan in last ago days years IST pm nan inf e ٣ İ"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([" ", " ", *PIECES.split()]), max_size=12).map("".join))
def test_any_text_gives_a_likely_time_or_none(text):
    assert 0 < (parse_date(text) or 1) < 2**32
    _, period = without_period(text, NOW)
    assert not period or period.start < period.end
