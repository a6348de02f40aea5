"""Stories that tell again what the reader has just read at another address."""

import numpy as np

from pria.assistant.profile.learning import Profile
from pria.language.analysis import Indices
from pria.news.stories.happenings import may_tell_more
from pria.ranking.pool import Pool
from pria.ranking.resemblance import nearest_reads
from pria.ranking.walk import Walk
from pria.store import articles
from pria.store.database import Store

# From this centred cosine, two headlines mostly tell one event.
_SAME_NEWS = 0.68
_LATELY_DAYS = 7


def retellings(store: Store, profile: Profile, walk: Walk, pool: Pool, ids: Indices) -> list[int]:
    """Of these analyses' ids. No story resembles the reading more, and none is less wanted."""
    if not len(ids):
        return []
    visited = [page.signal == "visit" for page in profile.pages] + [False] * len(profile.starters)
    lately = np.array(visited) & (walk.reads.age_days <= _LATELY_DAYS)
    reads, likeness = (part[:, 0] for part in nearest_reads(walk, pool.candidates(ids), 1, lately))
    is_near = likeness >= _SAME_NEWS
    twins = {int(n): profile.pages[read] for n, read in np.c_[ids, reads][is_near]}
    return [
        each.analysis_id
        for each in articles.headlines(store, twins)
        if not may_tell_more(each.title, twins[each.analysis_id].title, each.language)
    ]
