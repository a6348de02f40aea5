"""One whole cycle, and the parts of it that can run alone."""

from typing import TypedDict

from pria.assistant import timetable
from pria.assistant.context import Context
from pria.assistant.edition.digest import RANKING
from pria.assistant.history.intake import adopt_summaries
from pria.assistant.history.scanning import ScanReport, scan_browsers
from pria.assistant.locks import sole_worker
from pria.assistant.profile.derived import TOPICS, awaits_relearning
from pria.store import analyses, arrays, cards, graph, overview, revisions, state

# The first digest is made from this many of the newest pages, and the rest are read after it.
FIRST_PAGES = 1000
# Past this many pages, or once most are new, the graph is rebuilt without waiting for night.
OVERGROWN = 2500
_FEW_PAGES = 50


class RefreshReport(TypedDict):
    pages: int
    held: int
    feeds: int
    stories: int
    problems: list[str]
    offline: bool
    backlog: bool


def refresh(context: Context) -> RefreshReport:
    from pria.assistant.accounts.connections import sync_accounts
    from pria.assistant.news.fetching import fetch_news
    from pria.assistant.recall.full_text import fetch_full_texts

    store = context.store
    with sole_worker(context):
        accounts = sync_accounts(context)
        news = fetch_news(context)
        offline = bool(news.feeds) and len(news.failed) == news.feeds
        state.put(store, "offline", offline)
        if not offline:
            timetable.note_done(context, "feeds")
        # After the feeds, since a visit to one of their articles is sure to be reading.
        scan = _scan(context)
        adopt_summaries(context)
        fetch_full_texts(context)
        catch_up(context)
    failures = [f"{failure['url']}: {failure['error']}" for failure in news.failed]
    held = overview.hidden_count(store)
    return {
        "pages": overview.page_count(store) - held,
        "held": held,
        "feeds": news.feeds - len(news.failed),
        "stories": cards.count(store),
        "problems": [*scan.problems, *accounts.problems, *failures],
        "offline": offline,
        "backlog": scan.backlog,
    }


def refresh_wholly(context: Context) -> RefreshReport:
    """For the daemon, which publishes a first digest and then goes on through a long history."""
    report = refresh(context)
    if report["backlog"]:
        follow_browsers(context)
        catch_up(context)
    return report


def follow_browsers(context: Context) -> None:
    """Take in new visits and deletions. New pages wait for the models until the next refresh."""
    with sole_worker(context):
        _scan(context)
        if awaits_relearning(context.store):
            catch_up(context)


def catch_up(context: Context) -> None:
    """Analyse what is new, rebuild the profile if that is due, and rank. No feed is fetched."""
    store = context.store
    with sole_worker(context):
        if analyses.any_waiting(store):
            from pria.assistant.profile.analysing import analyse_waiting

            analyse_waiting(context)
        # Feedback or forgetting can arrive while the work is in hand, so look once more.
        for _ in range(2):
            must_rebuild = _rebuild_is_due(context)
            ranked_from = state.get(store, RANKING, {}).get("inputs")
            if must_rebuild or ranked_from != revisions.current(store):
                _rebuild_and_rank(context, must_rebuild)


def _scan(context: Context) -> ScanReport:
    is_first = not overview.page_count(context.store)
    report = scan_browsers(context, FIRST_PAGES if is_first else None)
    timetable.note_done(context, "history")
    return report


def _rebuild_is_due(context: Context) -> bool:
    census = graph.census(context.store)
    settled = census["active"] + census["core"]
    return (
        timetable.is_due(context, "rebuild")
        or not arrays.has(context.store, TOPICS)
        or census["new"] > max(settled, _FEW_PAGES)
        or census["new"] + settled > OVERGROWN
    )


def _rebuild_and_rank(context: Context, must_rebuild: bool) -> None:
    # Imported late, so that a refresh with nothing new does not load SciPy.
    from pria.assistant.edition.ranking import rank_stories
    from pria.assistant.news.stories import current_stories, group_new_articles
    from pria.assistant.profile.learning import rebuild_profile
    from pria.language.analysis import Corpus
    from pria.ranking.candidates import Candidates

    with context.store.transaction():
        group_new_articles(context)
    with context.store.snapshot():
        seen, stories = revisions.current(context.store), current_stories(context)
        pool = Candidates(
            Corpus(*analyses.contents(context.store, [s.analysis_id for s in stories]))
        )
    if must_rebuild:
        rebuild_profile(context, pool.space)
    rank_stories(context, stories, pool, seen)
