"""Score the pool for this reader, and say why."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from pria.assistant.context import Context
from pria.assistant.history.classifying import classify_pages
from pria.assistant.profile.derived import withdrawals
from pria.assistant.profile.learning import Profile, load_profile
from pria.assistant.profile.reasons import reason
from pria.assistant.profile.retellings import retellings
from pria.assistant.profile.subjects import subject_embeddings
from pria.language.analysis import Corpus, Flags, Floats, Indices
from pria.ranking.appraisal import NO_APPRAISALS, Appraisals, bring_up_to_date
from pria.ranking.evidence import evidence_for
from pria.ranking.pipeline import Stories, weigh
from pria.ranking.pool import Pool
from pria.ranking.walk import Walk
from pria.store import analyses, arrays, graph

_CHECKED_FOR_RETELLING = 300


class Scored(NamedTuple):
    scores: Floats
    """What the list is arranged by."""
    is_pick: Flags
    personalised: bool
    reasons: Callable[[Iterable[int]], list[str]]
    """For the stories at these places. A reason is empty if none is worth showing."""


def score_stories(context: Context, stories: Stories) -> Scored:
    """The stories are the whole pool, in the order to keep if nothing has been read."""
    classify_pages(context)
    store = context.store
    pool = Pool(
        np.unique(stories.analysis_ids),
        lambda ids: Corpus(*analyses.contents(store, ids)),
        partial(subject_embeddings, context),
    )
    withdrawn = withdrawals(store)
    profile = load_profile(context, steered=True, space=pool.sample.space)
    if not (profile.reads and len(pool.ids)):
        _, merits, is_pick = weigh(stories, NO_APPRAISALS)
        return Scored(merits, is_pick, bool(profile.reads), lambda places: ["" for _ in places])
    walk = Walk.of(profile.reads, profile.topics, pool.sample)
    stored = arrays.get(store, graph.APPRAISALS)
    earlier = Appraisals.from_bytes(stored) if stored else NO_APPRAISALS
    appraisals = bring_up_to_date(walk, pool, earlier)
    with store.transaction():
        if withdrawals(store) == withdrawn:
            arrays.put(store, graph.APPRAISALS, appraisals.to_bytes())
    _, merits, is_pick = weigh(stories, appraisals, [page.site for page in profile.pages])
    best = np.argsort(-merits * is_pick)[:_CHECKED_FOR_RETELLING]
    retold = retellings(store, profile, walk, pool, stories.analysis_ids[best])
    is_pick = is_pick & ~np.isin(stories.analysis_ids, retold)
    reasons = partial(_reasons, profile, walk, pool, stories.analysis_ids)
    return Scored(merits, is_pick, True, reasons)


def _reasons(
    profile: Profile, walk: Walk, pool: Pool, analysis_ids: Indices, places: Iterable[int]
) -> list[str]:
    if not len(wanted := analysis_ids[list(places)]):
        return []
    quotable = [page.is_quotable for page in profile.pages] + [True] * len(profile.starters)
    found = evidence_for(walk, pool, wanted, np.array(quotable))
    return [reason(evidence, profile.pages, profile.starters) for evidence in found]
