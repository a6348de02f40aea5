"""One whole cycle, and the scan of the browsers between cycles."""

from typing_extensions import TypedDict

from pria.assistant import timetable
from pria.assistant.changes import catch_up, follow_change
from pria.assistant.context import Context
from pria.assistant.history.intake import adopt_summaries
from pria.assistant.history.scanning import ScanReport, scan_browsers
from pria.assistant.locks import sole_worker
from pria.store import cards, devices, overview

# The first edition is made from this many of the newest pages, and the rest are read after it.
FIRST_PAGES = 1000


class RefreshReport(TypedDict):
    pages: int
    held: int
    feeds: int
    stories: int
    problems: list[str]
    offline: bool
    backlog: bool


def refresh(context: Context, scheduled: bool = False) -> RefreshReport:
    from pria.assistant.accounts.connections import sync_accounts
    from pria.assistant.edition.alerts import send_alerts
    from pria.assistant.edition.main_events import main_events
    from pria.assistant.edition.pictures import fetch_pictures
    from pria.assistant.news.fetching import fetch_news
    from pria.assistant.news.polls import note_languages
    from pria.assistant.recall.fetching_ahead import fetch_main_texts
    from pria.assistant.recall.full_text import fetch_full_texts

    store = context.store
    with sole_worker(context):
        accounts = sync_accounts(context)
        news = fetch_news(context, scheduled)
        note_languages(store)
        if not news.offline:
            timetable.note_done(context, "feeds")
        # After the feeds, since a visit to one of their articles is sure to be reading.
        scan = _scan(context)
        adopt_summaries(context)
        fetch_full_texts(context)
        catch_up(context)
        events = main_events(context)
        fetch_pictures(context, events)
        fetch_main_texts(context, events)
        send_alerts(context)
    _publish(context)
    failures = [f"{failure['url']}: {failure['error']}" for failure in news.failed]
    held = overview.hidden_count(store)
    return {
        "pages": overview.page_count(store) - held,
        "held": held,
        "feeds": news.answered,
        "stories": cards.count(store),
        "problems": [*scan.problems, *accounts.problems, *failures],
        "offline": news.offline,
        "backlog": scan.backlog,
    }


def refresh_wholly(context: Context, scheduled: bool = False) -> RefreshReport:
    """For the daemon, which publishes a first edition, then goes on through a long history."""
    report = refresh(context, scheduled)
    if report["backlog"]:
        follow_browsers(context)
        catch_up(context)
        _publish(context)
    return report


def refresh_on_schedule(context: Context) -> RefreshReport:
    return refresh_wholly(context, scheduled=True)


def follow_browsers(context: Context) -> None:
    """Take in new visits and deletions. New pages wait for the models until the next refresh."""
    with sole_worker(context):
        _scan(context)
    follow_change(context)


def _publish(context: Context) -> None:
    """Phones get the edition after each refresh, changed or not, so its coming tells nothing."""
    devices.owe_everyone(context.store)
    follow_change(context)


def _scan(context: Context) -> ScanReport:
    is_first = not overview.page_count(context.store)
    report = scan_browsers(context, FIRST_PAGES if is_first else None)
    timetable.note_done(context, "history")
    return report
