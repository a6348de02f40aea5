"""When the reader last looked at the news, and when they last reached its end."""

from typing_extensions import TypedDict

from pria.clock import HOUR
from pria.store import follows
from pria.store.database import Store
from pria.store.state import State


class _CaughtUp(TypedDict):
    at: float
    version: int


class _Sitting(TypedDict):
    last_look: float
    away_before: float


NEVER = -1
"""A version of the news that is before all others."""
CAUGHT_UP = State[_CaughtUp]("caught_up", {"at": 0, "version": NEVER})

_SITTING = State[_Sitting | None]("looks", None)
# Looks that are closer than this make one sitting.
_BREAK = 3 * HOUR


def time_away(store: Store, now: float) -> float:
    """Before this sitting, so that the first glance after a holiday does not end it."""
    if not (sitting := _SITTING.get(store)):
        return 0
    gap = now - sitting["last_look"]
    return gap if gap > _BREAK else sitting["away_before"]


def note_look(store: Store, at: float, now: float) -> None:
    """A phone may tell of a look long after later ones."""
    sitting = _SITTING.get(store)
    if not (sitting and at < sitting["last_look"] <= now):
        _SITTING.put(store, {"last_look": at, "away_before": time_away(store, at)})


def note_caught_up(store: Store, now: float, version: int) -> None:
    """Later editions hold only what came after this version of the news."""
    CAUGHT_UP.put(store, {"at": now, "version": version})
    _SITTING.put(store, {"last_look": now, "away_before": 0})
    follows.note_caught_up(store, version)
