"""Describe and draw the interests. This is heavy, so the result is stored."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pria.assistant.context import Context
from pria.assistant.locks import sole_worker
from pria.assistant.models import kit_of
from pria.assistant.profile.analysing import analyse_waiting
from pria.assistant.profile.derived import INTEREST_MAP, withdrawals
from pria.assistant.profile.learning import load_profile, news_space
from pria.assistant.profile.placing import place_pages
from pria.clock import DAY
from pria.model.profile import InterestMap, MappedInterest, Placed
from pria.profile import trends
from pria.profile.interests import Interest, describe_interests
from pria.profile.picture import graphml, picture
from pria.store import analyses, interests, revisions

MAX_SHOWN = 24

_MAX_DRAWN = 12
_EXAMPLES = 3


def map_interests(context: Context, every_page: bool = False) -> None:
    """`every_page` first analyses those that would otherwise wait for the next refresh."""
    store = context.store
    if every_page:
        with sole_worker(context):
            analyse_waiting(context)
    withdrawn, revision = withdrawals(store), revisions.current(store)["reading"]
    space = news_space(context)
    # Just after a change of languages, the stored vectors are not those of the subjects.
    if not analyses.any_by_another(store, kit_of(context).name):
        place_pages(context, space)
    with store.snapshot():
        profile = load_profile(context, steered=False, space=space)
        placed, all_weeks = (
            interests.placed(store),
            _by_week(context, interests.reading_times(store)),
        )
    name_of, pages_in = {page.page_id: page.name for page in placed}, defaultdict(list)
    for page in placed:
        if not page.hidden:
            pages_in[page.name].append(page)
    names = [name_of.get(page.id) for page in profile.pages]
    found = [
        interest
        for place, interest in enumerate(
            describe_interests(profile.reads, profile.topics, space, names)
        )
        # One that the user steered stays in sight, so that they can undo that.
        if place < MAX_SHOWN or pages_in[interest.name][0].emphasis
    ]
    titles = [page.title for page in profile.pages]
    listed = [_listed(context, each, pages_in[each.name], titles, all_weeks) for each in found]
    drawn = picture(found[:_MAX_DRAWN], [each["id"] for each in listed[:_MAX_DRAWN]], titles)
    with store.transaction():
        if withdrawals(store) == withdrawn:
            INTEREST_MAP.put(store, InterestMap(revision=revision, interests=listed, picture=drawn))


def export_graphml(context: Context) -> str:
    space = news_space(context)
    profile = load_profile(context, steered=False, space=space)
    return graphml(profile.reads, profile.topics, space, [page.title for page in profile.pages])


def _listed(
    context: Context,
    interest: Interest,
    pages: Sequence[Placed],
    titles: Sequence[str],
    all_weeks: list[int],
) -> MappedInterest:
    weeks = _by_week(context, [page.read_at for page in pages if page.read_at])
    return {
        "id": str(pages[0].interest_id),
        "name": interest.heading,
        "entities": interest.entities,
        "words": interest.words,
        "share": interest.share,
        "pages": len(pages),
        "examples": [titles[read] for read in interest.members[:_EXAMPLES]],
        "trend": weeks,
        "direction": trends.direction(weeks, all_weeks),
    }


def _by_week(context: Context, times: Sequence[float]) -> list[int]:
    return trends.by_week((context.now() - np.array(times, dtype=float)) / DAY)
