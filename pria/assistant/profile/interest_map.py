"""Work out the interests from the graph. This is heavy, so the result is stored."""

import numpy as np

from pria.assistant.context import Context
from pria.assistant.profile.derived import INTEREST_MAP, withdrawals
from pria.assistant.profile.learning import load_profile, news_space
from pria.clock import DAY
from pria.model.profile import InterestMap, MappedInterest
from pria.profile.interests import find_interests
from pria.profile.picture import graphml, picture
from pria.store import revisions

TREND_WEEKS = 12

_EXAMPLES = 3


def map_interests(context: Context) -> None:
    store = context.store
    with store.snapshot():
        withdrawn, revision = withdrawals(store), revisions.current(store)["reading"]
        profile, space = load_profile(context, steered=False), news_space(context)
    pages = profile.pages
    titles = [page.title for page in pages]
    found = find_interests(profile.reads, profile.topics, space)
    weeks = np.array([max(context.now() - page.last_read, 0) // (7 * DAY) for page in pages], int)
    interests: list[MappedInterest] = [
        {
            "id": str(pages[interest.members[0]].id),
            "name": interest.name,
            "entities": interest.entities,
            "words": interest.words,
            "share": interest.share,
            "pages": len(interest.members),
            "examples": [titles[read] for read in interest.members[:_EXAMPLES]],
            "trend": [int((weeks[interest.members] == n).sum()) for n in range(TREND_WEEKS)][::-1],
            "page_ids": [pages[read].id for read in interest.members],
        }
        for interest in found
    ]
    drawn = picture(found, [interest["id"] for interest in interests], titles)
    mapped = InterestMap(revision=revision, interests=interests, picture=drawn)
    with store.transaction():
        if withdrawals(store) == withdrawn:
            INTEREST_MAP.put(store, mapped)


def export_graphml(context: Context) -> str:
    profile = load_profile(context, steered=False)
    titles = [page.title for page in profile.pages]
    return graphml(profile.reads, profile.topics, news_space(context), titles)
