"""The stored profile, and its nightly rebuild."""

from dataclasses import dataclass

import numpy as np

from pria.assistant import timetable
from pria.assistant.context import Context
from pria.assistant.profile.derived import TOPICS, withdrawals
from pria.clock import DAY
from pria.language.analysis import Corpus
from pria.language.topics import Topics
from pria.model.profile import Member
from pria.profile.nightly import rebuild
from pria.profile.reads import Reads
from pria.profile.space import Space
from pria.store import analyses, arrays, graph, revisions

# Each step of strengthening or weakening multiplies or divides a page's weight by this.
_EMPHASIS = 3.0


@dataclass(frozen=True)
class Profile:
    pages: list[Member]
    starters: list[str]
    reads: Reads
    """The pages, then the starters."""
    topics: Topics | None


def load_profile(context: Context, steered: bool) -> Profile:
    """`steered` adds the user's own say: picked interests, and strengthened or weakened ones."""
    store = context.store
    with store.snapshot():
        pages = graph.members(store)
        starters = [row for row in graph.starters(store) if steered and row.analysis_id]
        analysis_ids = [page.analysis_id for page in pages]
        analysis_ids += [starter.analysis_id for starter in starters if starter.analysis_id]
        corpus = Corpus(*analyses.contents(store, analysis_ids))
        topics = arrays.get(store, TOPICS)
    weights = [page.weight * _EMPHASIS ** (steered * page.emphasis) for page in pages]
    ages = [max(context.now() - page.fresh_at, 0) / DAY for page in pages]
    reads = Reads(
        corpus,
        np.array(weights + [1.0] * len(starters)),
        np.array(ages + [min(ages, default=0.0)] * len(starters)),
        np.array([page.standing == "core" for page in pages] + [False] * len(starters), bool),
    )
    names = [starter.name for starter in starters]
    return Profile(pages, names, reads, Topics.from_bytes(topics) if topics else None)


def news_space(context: Context) -> Space:
    return Space.of(analyses.embeddings(context.store, graph.news_analysis_ids(context.store)))


def rebuild_profile(context: Context, space: Space) -> None:
    """Update the topics, choose the core, and let stale pages decay."""
    store, withdrawn = context.store, withdrawals(context.store)
    context.progress("Rebuilding the profile", 0, 1)
    profile = load_profile(context, steered=False)
    ids = np.array([page.id for page in profile.pages], dtype=int)
    is_new = np.array([page.standing == "new" for page in profile.pages], dtype=bool)
    rebuilt = rebuild(profile.reads, is_new, profile.topics, space)
    kept = zip(ids[rebuilt.keep].tolist(), rebuilt.core[rebuilt.keep], strict=True)
    standings = {page_id: "core" if is_core else "active" for page_id, is_core in kept}
    with store.transaction():
        if withdrawals(store) != withdrawn:
            return  # These topics were learnt from a page that has since been forgotten.
        arrays.put(store, TOPICS, rebuilt.topics.to_bytes())
        graph.set_standings(store, standings, decayed=ids[~rebuilt.keep].tolist())
        revisions.bump(store, "reading")
        timetable.note_done(context, "rebuild")
    context.progress("Rebuilding the profile", 1, 1)
