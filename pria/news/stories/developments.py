"""Whether something has happened in a story, and which of its articles say so."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

import numpy as np

from pria.clock import HOUR
from pria.model.stories import Member, Told
from pria.news.outlets import publisher_of
from pria.news.stories.gist import vector_of
from pria.news.stories.happenings import DONE, Report, implied_by, report_of

TOLL = "toll"

# One headline among many may be an aside, or a slip of ours. A development needs this share of
# the articles since it was first told, and an outlet for each so many of the story's, up to three.
_ECHO = 0.2
_OUTLETS_PER_WITNESS, _MOST_WITNESSES = 5, 3
# Outlets count the dead differently, so a toll is news only when it has grown by half.
_TOLL_GROWTH = 1.5
_OPENING = 200
# When more than this many come at once, their order says little, and the most typical leads.
_CROWD = 12
# Whatever its words, a story has moved on when it gains this many outlets, at least thrice what it
# had, and their articles lie further than this cosine from the earlier ones.
_SURGE, _SURGE_FACTOR, _DRIFT = 6, 3, 0.8


class Development(NamedTuple):
    told: Told
    witnesses: list[Member]
    """The articles that tell the latest development, or else all that came since."""


def develop(before: Told, members: Sequence[Member], old_news: Sequence[str]) -> Development:
    members = sorted(members, key=lambda each: (each.round, each.article.published))
    reports = [report_of(each.article.title, each.language) for each in members]
    told = before.copy() if before["round"] else _at_first(members[0], reports[0])
    known = {*told["kinds"], *(() if before["round"] else old_news)}
    needed = 1 + len({publisher_of(m.article) for m in members}) // _OUTLETS_PER_WITNESS
    for kind, rows in _untold(reports, known, told["toll"]).items():
        witnesses = [members[row] for row in rows]
        is_echoed = len(rows) >= _ECHO * (len(members) - rows[0])
        if kind in known or not is_echoed:
            continue
        if len({publisher_of(each.article) for each in witnesses}) < min(needed, _MOST_WITNESSES):
            continue
        known |= _all_kinds(witnesses[0], reports[rows[0]])
        if tolls := [reports[row].toll for row in rows if reports[row].toll]:
            told["toll"] = max(told["toll"], median_low(tolls))
        # A feed may be late with an article from before what is already known.
        if witnesses[-1].article.published > told["at"] - HOUR:
            told["latest"], told["at"] = kind, witnesses[0].article.published
            told["round"] = max(told["round"], witnesses[-1].round)
    told["kinds"] = sorted(known)
    counts = [each.toll for each in reports if each.toll]
    if counts and not (before["round"] and told["toll"]):
        told["toll"] = median_low(counts[len(counts) // 2 :])
    if not before["round"] and len(members) > _CROWD and not _was_awaited(reports):
        told["latest"], told["at"] = "", members[0].article.published
    if told["round"] == before["round"] and (later := _surge(members, told["round"])):
        told["latest"], told["at"], told["round"] = "", later[0].article.published, later[-1].round
    telling = [m for m, report in zip(members, reports, strict=True) if _tells(report, told)]
    if len(telling) < _ECHO**2 * len(members):
        telling = [each for each in members if each.article.published >= told["at"]]
    return Development(told, telling or members)


def _was_awaited(reports: Sequence[Report]) -> bool:
    opening = reports[: len(reports) // 4]
    return 2 * sum(each.is_pending for each in opening) > len(opening)


def _surge(members: Sequence[Member], since: int) -> list[Member]:
    """The articles after that round, if they have made it another story."""
    earlier = [each for each in members if each.round <= since]
    later = members[len(earlier) :]
    had, has = ({publisher_of(each.article) for each in some} for some in (earlier, members))
    if not had or len(has) < max(len(had) + _SURGE, _SURGE_FACTOR * len(had)):
        return []
    one, other = (sum(map(vector_of, some), np.zeros(1)) for some in (earlier, later))
    has_drifted = one @ other < _DRIFT * np.linalg.norm(one) * np.linalg.norm(other)
    return list(later) if has_drifted else []


def _at_first(opener: Member, report: Report) -> Told:
    """The first article's own claims are left to be found, so that they can choose the lead."""
    claimed = {kind for claim in report.claims for kind in claim}
    known = set() if report.is_pending else _all_kinds(opener, report) - claimed
    at = opener.article.published
    return Told(
        kinds=sorted(known), toll=report.toll, latest="", at=at, round=opener.round, noticed=None
    )


def _untold(reports: Sequence[Report], known: set[str], toll: int) -> dict[str, list[int]]:
    """The rows that claim each kind that is new, the earliest kind first."""
    rows = defaultdict(list)
    for row, report in enumerate(reports):
        for kind in sorted(
            {k for claim in report.claims if known.isdisjoint(claim) for k in claim}
        ):
            rows[kind].append(row)
        if toll and report.toll >= max(_TOLL_GROWTH * toll, toll + 2):
            rows[TOLL].append(row)
    return rows


def _all_kinds(member: Member, report: Report) -> set[str]:
    """What a reader of this card knows, from its summary too."""
    summary = report_of(member.article.summary[:_OPENING], member.language)
    claimed = (kind for each in (report, summary) for claim in each.claims for kind in claim)
    return implied_by(frozenset({*claimed, *report.background, *summary.background}))


def _tells(report: Report, told: Told) -> bool:
    if told["latest"] == TOLL:
        return report.toll >= told["toll"]
    return any(told["latest"] in (DONE, *claim) for claim in report.claims)
