import numpy as np
import pytest

from pria.profile.trends import by_week, direction


def weeks(before, lately):
    return [before] * 8 + [lately] * 4


@pytest.mark.parametrize(
    ("own", "of_all", "expected"),
    [
        (weeks(0, 10), weeks(0, 40), None),
        (weeks(2, 10), weeks(8, 40), "steady"),
        (weeks(2, 10), weeks(40, 40), "rising"),
        (weeks(10, 2), weeks(40, 40), "falling"),
        (weeks(10, 0), weeks(40, 40), "quiet"),
        ([0] * 11 + [1], weeks(3, 3), "steady"),
    ],
    ids=["new history", "more of everything", "rising", "falling", "quiet", "one read"],
)
def test_a_trend_is_of_the_share_of_reading(own, of_all, expected):
    assert direction(own, of_all) == expected


def test_weeks_run_oldest_first_and_leave_out_older_reads():
    assert by_week(np.array([-3, 0, 8, 83, 84, 900])) == [1, *[0] * 9, 1, 2]
