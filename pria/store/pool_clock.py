"""The time that the pool's articles age by. One reading of the clock is never enough to move it."""

from typing_extensions import TypedDict

from pria.clock import DAY, HOUR
from pria.store.database import Store
from pria.store.state import State

# A longer step may be a holiday or a wrong clock. Either way it must hold for a day to count.
_LONGEST_STEP = 2.5 * DAY
_PROOF = DAY


class _Readings(TypedDict):
    last: float
    jumped: float | None
    """The first reading after the latest jump, until it has held."""
    trusted: float
    sound: float
    """The last reading of a steady clock, and the newest article then."""
    article: int


_READINGS = State[_Readings | None]("pool_clock", None)


def trusted(store: Store, now: float) -> float:
    readings = _READINGS.get(store)
    return min(now, readings["trusted"]) if readings else now


def advance(store: Store, now: float) -> float:
    """Take a reading, mend the dates that a wrong clock gave, and return the trusted time."""
    readings = _READINGS.get(store) or _first(store, now)
    if not -HOUR <= now - readings["last"] <= _LONGEST_STEP:
        readings["jumped"] = now
        readings["trusted"] = min(now, readings["last" if now > readings["last"] else "trusted"])
    if now >= readings["sound"] - HOUR:
        _restamp(store, now, after=readings["article"], earliest=readings["sound"] - DAY)
    if readings["jumped"] is None or now - readings["jumped"] >= _PROOF:
        if now < readings["sound"]:
            _restamp(store, now, after=0, earliest=float("-inf"))
        readings = _steady(store, now)
    readings["last"] = now
    _READINGS.put(store, readings)
    return readings["trusted"]


def _first(store: Store, now: float) -> _Readings:
    """In an upgraded store, the articles themselves tell when the clock was last read."""
    before = store.value("SELECT max(first_seen) FROM articles WHERE first_seen < ?", [now - HOUR])
    return _steady(store, before or now)


def _steady(store: Store, now: float) -> _Readings:
    newest = store.value("SELECT max(id) FROM articles") or 0
    return _Readings(last=now, jumped=None, trusted=now, sound=now, article=newest)


def _restamp(store: Store, now: float, after: int, earliest: float) -> None:
    """An article from the future would never grow old, and one from the past never be shown."""
    store.run(
        "UPDATE articles SET first_seen = ?1, published = min(coalesce(stated, ?1), ?1)"
        " WHERE id > ?2 AND first_seen NOT BETWEEN ?3 AND ?4",
        [now, after, earliest, now + DAY],
    )
