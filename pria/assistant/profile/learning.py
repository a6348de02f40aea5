"""The stored profile, and its nightly rebuild."""

from dataclasses import dataclass, replace

import numpy as np

from pria.assistant import timetable
from pria.assistant.context import Context
from pria.assistant.profile.derived import TOPICS, withdrawals
from pria.assistant.profile.placing import place_pages
from pria.clock import DAY
from pria.language.analysis import Corpus
from pria.language.topics import Topics
from pria.model.history import PageKind
from pria.model.profile import Member
from pria.profile.balance import balance
from pria.profile.nightly import rebuild
from pria.profile.reads import Reads
from pria.profile.recipe import SHIPPED
from pria.profile.space import Space
from pria.ranking.pool import SAMPLE_SIZE, sample_of
from pria.store import analyses, arrays, graph, revisions

# Each step of strengthening or weakening multiplies or divides a page's weight by this.
_EMPHASIS = 3.0
_ARCHIVE_AGE_DAYS = 14
# Looking something up says more about the task in hand than about the person.
_KIND_WEIGHTS: dict[PageKind, float] = {"read": 1, "watched": 0.8, "looked up": 0.4}
# However long the history, a picked subject holds this share of the seeds, and all of them that.
_PICKED_SHARE, _ALL_PICKED_SHARE = 0.2, 0.5


@dataclass(frozen=True)
class Profile:
    pages: list[Member]
    starters: list[str]
    reads: Reads
    """The pages, then the starters."""
    topics: Topics | None


def load_profile(context: Context, steered: bool, space: Space | None = None) -> Profile:
    """`steered` adds the user's own say: picked subjects, and strengthened or weakened ones."""
    profile = _stored_profile(context, with_starters=steered)
    pages, reads = profile.pages, profile.reads
    read, picked = np.split(np.arange(len(reads)), [len(pages)])
    weights = reads.weights.copy()
    sites = [page.site for page in pages]
    weights[read] *= balance(reads.take(read), sites, space or news_space(context))
    if steered:
        weights[read] *= _EMPHASIS ** np.array([page.emphasis for page in pages])
    if len(picked):
        share = min(_PICKED_SHARE * len(set(profile.starters)), _ALL_PICKED_SHARE)
        seeds = weights * reads.freshness(SHIPPED)
        weights[picked] = max(1, share / (1 - share) * seeds[read].sum() / seeds[picked].sum())
    return replace(profile, reads=replace(reads, weights=weights))


def _stored_profile(context: Context, with_starters: bool) -> Profile:
    store = context.store
    with store.snapshot():
        pages = graph.members(store)
        starters = [row for row in graph.starters(store) if with_starters and row.analysis_id]
        analysis_ids = [page.analysis_id for page in pages]
        analysis_ids += [starter.analysis_id for starter in starters if starter.analysis_id]
        corpus = Corpus(*analyses.contents(store, analysis_ids))
        topics = arrays.get(store, TOPICS)
    ages = [_age_days(page, context.now()) for page in pages]
    days = [page.browsed_at // DAY if page.browsed_at else np.nan for page in pages]
    reads = Reads(
        corpus,
        np.array(
            [page.weight * _KIND_WEIGHTS[page.kind] for page in pages] + [1.0] * len(starters)
        ),
        np.array(ages + [min(ages, default=0.0)] * len(starters)),
        np.array([page.standing == "core" for page in pages] + [False] * len(starters), bool),
        np.array(days + [np.nan] * len(starters)),
    )
    names = [starter.name for starter in starters]
    return Profile(pages, names, reads, Topics.from_bytes(topics) if topics else None)


def _age_days(page: Member, now: float) -> float:
    """An old archive is fresh when it arrives, but must not drown what was read this week."""
    since_read = min((now - (page.read_at or 0)) / DAY, _ARCHIVE_AGE_DAYS)
    return max((now - page.fresh_at) / DAY, since_read, 0)


def news_space(context: Context) -> Space:
    with context.store.snapshot():
        ids = np.unique(np.array(graph.news_analysis_ids(context.store), dtype=np.intp))
        return Space.of(analyses.embeddings(context.store, sample_of(ids, SAMPLE_SIZE)))


def rebuild_profile(context: Context) -> None:
    """Update the interests and the topics, choose the core, and let stale pages decay."""
    store, withdrawn = context.store, withdrawals(context.store)
    context.progress("Rebuilding the profile", 0, 1)
    place_pages(context, space := news_space(context))
    profile = _stored_profile(context, with_starters=False)
    ids = np.array([page.id for page in profile.pages], dtype=int)
    is_new = np.array([page.standing == "new" for page in profile.pages], dtype=bool)
    rebuilt = rebuild(profile.reads, is_new, profile.topics, space)
    kept = zip(ids[rebuilt.keep].tolist(), rebuilt.core[rebuilt.keep], strict=True)
    standings = {page_id: "core" if is_core else "active" for page_id, is_core in kept}
    with store.transaction():
        if withdrawals(store) != withdrawn:
            return  # These topics were learnt from a page that has since been forgotten.
        arrays.put(store, TOPICS, rebuilt.topics.to_bytes())
        arrays.drop(store, graph.APPRAISALS)
        graph.set_standings(store, standings, decayed=ids[~rebuilt.keep].tolist())
        revisions.bump(store, "reading")
        timetable.note_done(context, "rebuild")
    context.progress("Rebuilding the profile", 1, 1)
