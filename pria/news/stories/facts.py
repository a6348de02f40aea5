"""The public facts of a story: its lead, how widely it is carried, and when it last moved."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from pria.clock import DAY, HOUR
from pria.language.analysis import Floats
from pria.model.stories import Member, StoryFacts, StoryState, Told
from pria.news.headlines import words_of
from pria.news.outlets import publishers
from pria.news.stories.developments import develop
from pria.news.stories.gist import Gist, vector_of
from pria.news.stories.happenings import report_of

# Quotes, questions, live pages, videos, columns and explainers make poor headlines for an event.
_NOT_A_REPORT = re.compile(
    r"^\W|\?|\||\b(live|watch|video|photos|opinion|analysis|latest|here.s|what|why|how|who is)\b",
    re.I,
)
_LONG_HEADLINE = 100
# Each is weighed against the cosine with the story's centre.
_HAS_SUMMARY, _IS_A_REPORT, _IS_SHORT, _LEADS_ALREADY, _A_DAY_NEWER = 0.1, 0.1, 0.1, 0.08, 0.05
_TYPICAL_WORDS, _HAS_TOLL, _OLD_NEWS = 0.5, 0.12, 0.7


class Telling(NamedTuple):
    """A story as a round has left it."""

    state: StoryState
    gist: Gist


def describe(
    story: Telling,
    members: Sequence[Member],
    forerunner: Telling | None,
    languages: Sequence[str],
    version: int,
    now: float,
) -> tuple[StoryFacts, Told]:
    """`forerunner` is the earlier story that this one follows up, whose news is no longer news."""
    state, gist = story
    told, witnesses = develop(
        state.told, members, forerunner.state.told["kinds"] if forerunner else []
    )
    candidates = _in_first_of(languages, witnesses) or _in_first_of(languages, members) or members
    news = gist.centre - _OLD_NEWS * forerunner.gist.centre if forerunner else gist.centre
    toll = max(told["toll"], forerunner.state.told["toll"] + 1 if forerunner else 0)
    lead, *rivals = candidates
    if rivals:
        lead = max(candidates, key=lambda each: _merit(each, story, news, toll))
    if lead.article.id == state.lead_id:
        # Whoever has seen this headline has seen the development.
        told["round"] = max(state.told["round"], min(told["round"], lead.round))
    if 0 < state.told["round"] < told["round"]:
        told["noticed"] = now
    articles = [each.article for each in members]
    if not state.told["round"] and told["at"] > min(each.published for each in articles) + HOUR:
        told["noticed"] = told["at"]
    public = publishers([each.article for each in members if each.is_public])
    facts = StoryFacts(
        story_id=state.id,
        thread_id=state.thread_id or state.id,
        lead_id=lead.article.id,
        analysis_id=lead.article.analysis_id,
        feed_id=lead.article.feed_id,
        site=lead.article.site,
        language=lead.language,
        version=version,
        development=told["round"],
        outlets=len(publishers(articles)),
        public_outlets=len(public),
        published=lead.article.published,
        peak=fmean(public.values() or [lead.article.published]),
        latest=max(each.published for each in articles),
        first_seen=min(each.first_seen for each in articles),
        developed_at=told["noticed"],
        focus=float(gist.centre @ gist.centre),
    )
    return facts, told


def _in_first_of(languages: Sequence[str], members: Sequence[Member]) -> list[Member]:
    """One whose language could not be told counts as in the first."""
    spoken = (
        [each for each in members if (each.language or languages[0]) == language]
        for language in languages
    )
    return next(filter(None, spoken), [])


def _merit(
    member: Member, story: Telling, news: Floats, toll: int
) -> tuple[bool, bool, float, int]:
    article, (state, gist) = member.article, story
    stated = report_of(article.title, member.language).toll
    shares = [gist.shares.get(word.stem, 0) for word in words_of(article.title, member.language)]
    merit = (
        float(vector_of(member) @ news)
        + _TYPICAL_WORDS * sum(shares) / (len(shares) + 4)
        + _HAS_SUMMARY * bool(article.summary)
        + _IS_A_REPORT * (not _NOT_A_REPORT.search(article.title))
        + _HAS_TOLL * bool(stated) * (1 if stated >= toll else -1)
        + _IS_SHORT * (len(article.title) <= _LONG_HEADLINE)
        + _LEADS_ALREADY * (article.id == state.lead_id)
        + _A_DAY_NEWER * article.published / DAY
    )
    return member.is_public, bool(article.url), merit, -article.id
