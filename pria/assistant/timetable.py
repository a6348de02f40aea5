"""When each kind of work last succeeded, and whether it is due again.

The wall clock is compared with stored times, so work missed in sleep runs once on waking.
"""

from datetime import datetime, timedelta
from typing import Literal

from pria.assistant.context import Context
from pria.clock import HOUR, MINUTE
from pria.store.state import State

Work = Literal["history", "feeds", "rebuild"]

REBUILD_HOUR = 3
INTERVAL = HOUR
# Starting a scan costs far more than the scan, so new visits wait until someone looks for them.
# Deletions cannot wait.
GLANCE_INTERVAL = 5 * MINUTE


def last_done(context: Context, work: Work) -> float | None:
    return _last(work).get(context.store)


def note_done(context: Context, work: Work) -> None:
    _last(work).put(context.store, context.now())


def is_due(context: Context, work: Work) -> bool:
    now, last = context.now(), last_done(context, work)
    # A time in the future means that the clock was set back; waiting for it could take years.
    if last is None or last > now + MINUTE:
        return True
    if work == "rebuild":
        return last < _last_night(now)
    return now - last >= INTERVAL or (work == "history" and _sees_loss(context, now - last))


def may_lack_visits(context: Context) -> bool:
    last = last_done(context, "history")
    return last is not None and context.now() - last >= GLANCE_INTERVAL


def _sees_loss(context: Context, waited: float) -> bool:
    """The daemon asks each minute."""
    from pria.assistant.history.browsers import any_lost_visits

    is_time = waited >= GLANCE_INTERVAL and waited % GLANCE_INTERVAL < MINUTE
    return is_time and any_lost_visits(context)


def _last(work: Work) -> State[float | None]:
    return State(f"last_{work}", None)


def _last_night(now: float) -> float:
    local = datetime.fromtimestamp(now)  # noqa: DTZ006 - night is a matter of local time
    night = local.replace(hour=REBUILD_HOUR, minute=0, second=0, microsecond=0)
    return (night if night <= local else night - timedelta(days=1)).timestamp()
