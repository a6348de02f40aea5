"""All that follows a change, whether a command, the app, a phone or the schedule made it.

No caller says what to redo. The store's revision counters do, and they survive a crash.
"""

from pria.assistant import timetable
from pria.assistant.context import Context
from pria.assistant.locks import sole_worker
from pria.assistant.models import follow_languages
from pria.assistant.profile.derived import TOPICS
from pria.store import analyses, arrays, devices, graph, revisions
from pria.store.cards import RANKING
from pria.store.staleness import is_overtaken

# Past this many new pages, or once most are new, the graph is rebuilt without waiting for night.
OVERGROWN = 500
_FEW_PAGES = 50


def follow_change(context: Context) -> None:
    """Rank again if the change calls for it, and leave at the relay whatever phones are owed."""
    try:
        _redo_if_overtaken(context)
    finally:
        _tell_phones(context)
    # The phones may have had changes of their own waiting.
    _redo_if_overtaken(context)


def catch_up(context: Context) -> None:
    """Analyse what is new, rebuild the profile if that is due, and rank. No feed is fetched."""
    from pria.assistant.recall.embedding import embed_texts
    from pria.assistant.recall.texts import adopt_texts

    store = context.store
    with sole_worker(context):
        follow_languages(context)
        if analyses.any_waiting(store):
            from pria.assistant.profile.analysing import analyse_waiting

            analyse_waiting(context)
        # Feedback or forgetting can arrive while the work is in hand, so look once more.
        for _ in range(2):
            must_rebuild = _rebuild_is_due(context)
            ranking = RANKING.get(store)
            if must_rebuild or not ranking or ranking["inputs"] != revisions.current(store):
                _rebuild_and_rank(context, must_rebuild)
        adopt_texts(context)
        embed_texts(context)


def _redo_if_overtaken(context: Context) -> None:
    if is_overtaken(context.store):
        catch_up(context)


def _tell_phones(context: Context) -> None:
    if devices.everyone(context.store):
        from pria.assistant.phone import rounds

        if rounds.cannot_wait(context):
            rounds.make_round(context)


def _rebuild_is_due(context: Context) -> bool:
    census = graph.census(context.store)
    settled = census["active"] + census["core"]
    return (
        timetable.is_due(context, "rebuild")
        or not arrays.has(context.store, TOPICS)
        or census["new"] > max(settled, _FEW_PAGES)
        or census["new"] > OVERGROWN
    )


def _rebuild_and_rank(context: Context, must_rebuild: bool) -> None:
    # Imported late, so that a refresh with nothing new does not load SciPy.
    from pria.assistant.edition.ranking import rank_stories
    from pria.assistant.news.stories import group_new_articles
    from pria.assistant.profile.learning import rebuild_profile

    group_new_articles(context)
    if must_rebuild:
        rebuild_profile(context)
    rank_stories(context)
