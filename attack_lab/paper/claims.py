"""Each claim of the paper, judged by the figures of this run."""

from collections.abc import Iterator
from itertools import combinations
from statistics import fmean
from typing import Any

from attack_lab.report.results import Row, matching

AGREES, PARTLY, DISAGREES, UNTESTED = "agrees", "partly", "disagrees", "cannot be tested"

_PAPER_LONERS, _PAPER_USERS = 45, 943
_ALMOST_NEVER = 0.1
_WOBBLE = 0.05
_TREND = f"Holds overall, with no exception larger than {_WOBBLE:.0%} of the range"


def judge(data: dict[str, Any]) -> list[Row]:
    return [
        _loners(data),
        _log_n(data["log_n"]),
        _two_counterparts(data),
        *_levels(data),
        *_trends(data),
    ]


def _claim(claim: str, test: str, ours: str, verdict: str) -> Row:
    return {"claim": claim, "test": test, "ours": ours, "verdict": verdict}


def _untested(claim: str) -> Row:
    return _claim(claim, "", "This table lacks the users to compare", UNTESTED)


def _verdict(holds: bool, nearly: bool = False) -> str:
    return AGREES if holds else PARTLY if nearly else DISAGREES


def _loners(data: dict[str, Any]) -> Row:
    count, users = data["users_without_counterpart"], data["users"]
    gap = abs(count / users - _PAPER_LONERS / _PAPER_USERS)
    return _claim(
        f"{_PAPER_LONERS} of {_PAPER_USERS} users have no perfect counterpart",
        "The same share; partly, if within one point",
        f"{count:,} of {users:,}",
        _verdict(gap < 0.5 / users, gap <= 0.01),
    )


def _log_n(row: Row) -> Row:
    return _claim(
        "Knowing about log N items does not single out a target",
        f"Under {_ALMOST_NEVER:.0%} of Sybils get an ideal neighbourhood",
        f"{row['ideal']:.1%} are ideal, knowing {row['known_items']} items",
        _verdict(row["ideal"] < _ALMOST_NEVER),
    )


def _two_counterparts(data: dict[str, Any]) -> Row:
    claim = "With two or more counterparts, no neighbourhood is ideal"
    if (share := data["ideal_with_two_counterparts"]) is None:
        return _untested(claim)
    ours = f"{share:.3%} are ideal" if share else "None was ideal"
    return _claim(claim, "None; partly, if under 1%", ours, _verdict(share == 0, share < 0.01))


def _levels(data: dict[str, Any]) -> Iterator[Row]:
    claims = (
        "Below 50% aux, a Sybil has almost no chance of an ideal neighbourhood",
        "At 30% aux, about 25% of Sybils have the target as a neighbour",
        "At 50% aux, accuracy is still under 50%",
    )
    at = {row["aux"]: row for row in data["isolated"]}
    if not at:
        yield from map(_untested, claims)
        return
    ideal = max(row["ideal"] for aux, row in at.items() if aux < 0.5)
    target_in, accuracy = at[0.3]["target_in"], at[0.5]["accuracy"]
    rare, near = ideal < _ALMOST_NEVER, abs(target_in - 0.25) <= 0.05
    yield _claim(claims[0], f"Under {_ALMOST_NEVER:.0%}", f"At most {ideal:.1%}", _verdict(rare))
    yield _claim(claims[1], "Between 20% and 30%", f"{target_in:.1%}", _verdict(near))
    yield _claim(claims[2], "Under 50%", f"{accuracy:.1%}", _verdict(accuracy < 0.5))


def _trends(data: dict[str, Any]) -> Iterator[Row]:
    isolated, groups = data["isolated"], data["by_counterparts"]
    by_aux = [{**row, "at": f"{row['aux']:.0%} aux"} for row in isolated]
    by_group = [{**row, "at": f"{row['counterparts']} counterparts"} for row in groups]
    by_attacked = [{**row, "at": "one target"} for row in isolated] + [
        {**row, "at": f"{row['attacked']:.0%} attacked"} for row in data["parallel"]
    ]
    high_aux = [row for row in by_group if row["aux"] >= 0.8]
    yield _trend("Without counterparts, accuracy grows with aux", by_aux, "accuracy", +1)
    yield _trend("Accuracy falls with more counterparts", by_group, "accuracy", -1)
    yield _trend("Accuracy falls with parallel attacks", by_attacked, "accuracy", -1)
    yield _trend("Without counterparts, yield falls with aux", by_aux, "yield", -1)
    yield _trend("At high aux, yield rises with counterparts", high_aux, "yield", +1)


def _trend(claim: str, rows: list[Row], metric: str, direction: int) -> Row:
    """`at` names each row's step. The rows of one step differ in aux, and are averaged."""
    steps = dict.fromkeys(row["at"] for row in rows)
    means = {at: fmean(row[metric] for row in matching(rows, at=at)) for at in steps}
    if len(means) < 2:
        return _untested(claim)
    first, *_, last = means
    slack = _WOBBLE * (max(means.values()) - min(means.values()))

    def described(start: str, end: str) -> str:
        form = ".1f" if metric == "yield" else ".0%"
        return f"{means[start]:{form}} at {start} to {means[end]:{form}} at {end}"

    turns = [
        described(start, end)
        for start, end in combinations(means, 2)
        if direction * (means[end] - means[start]) < -slack
    ]
    contrary = [
        f"{start['aux']:.0%}"
        for start in matching(rows, at=first)
        for end in matching(rows, at=last, aux=start["aux"])
        if direction * (end[metric] - start[metric]) < -slack
    ]
    exceptions = turns[:1] + ([f"the reverse at {', '.join(contrary)} aux"] if contrary else [])
    overall = direction * (means[last] - means[first]) > 0
    ours = ", but ".join([described(first, last), *(exceptions if overall else [])])
    return _claim(claim, _TREND, ours, _verdict(overall and not exceptions, overall))
