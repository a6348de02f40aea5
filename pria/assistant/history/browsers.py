"""The browsers that PrIA follows, and what they say of the time."""

from contextlib import suppress
from pathlib import Path

from pria.assistant.context import Context
from pria.errors import HistoryError, SettingsError
from pria.history.database import open_history
from pria.history.discovery import Profile, find_profiles
from pria.history.overlay import stamp_of
from pria.model.moments import Moment
from pria.model.sources import LastLook, Source
from pria.store import sources, visits

# The last few days' visits may be dated by a wrong clock too.
_WITNESS_DAYS = 5


def followed_profiles(context: Context) -> list[Profile]:
    settings = context.settings.history
    listed = [context.home.settings_file.parent / path for path in settings.paths]
    profiles = [Profile(f"{path.parent.name}/{path.name}", path) for path in listed]
    profiles += find_profiles() if settings.discover else []
    return list({profile.path.resolve(): profile for profile in profiles}.values())


def latest_visits(context: Context) -> list[float]:
    """Times from the last few days of each browser, whether PrIA has read them or not."""
    times = []
    # Neither a broken browser nor broken settings may keep the user from pausing or forgetting.
    with suppress(SettingsError):
        for profile in followed_profiles(context):
            with suppress(HistoryError, OSError), open_history(profile.path) as history:
                times += history.latest_visits(_WITNESS_DAYS)
    return times


def any_lost_visits(context: Context) -> bool:
    """Since the last scan. It is a glance at an index, cheap enough for the daemon itself."""
    for source in sources.listing(context.store):
        last = sources.last_look(context.store, source.id)
        if last.recent_visits and not source.error:
            with suppress(HistoryError, OSError):
                if _has_lost_visits(source, last):
                    return True
    return False


def _has_lost_visits(source: Source, last: LastLook) -> bool:
    path = Path(source.location)
    if (source.stamp or "").startswith(f"{stamp_of(path)} |"):
        return False
    with open_history(path) as history:
        return history.count_recent(until=last.newest_visit) < last.recent_visits


def latest_browsing(context: Context) -> Moment:
    """The present, as far as visits show it. No clock is read."""
    return Moment(tuple(sorted({*visits.latest_times(context.store), *latest_visits(context)})))


def this_moment(context: Context) -> Moment:
    return Moment((context.now(),)).or_later(latest_browsing(context))
