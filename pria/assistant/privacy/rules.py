"""The user's own rules on what may be learnt: pauses, exclusions and what was forgotten."""

from collections.abc import Iterable
from typing import Literal

from pria.assistant.context import Context
from pria.assistant.history.browsers import latest_browsing, latest_visits, this_moment
from pria.assistant.privacy.places import Place, to_exclude
from pria.clock import DAY
from pria.errors import InputError
from pria.model.moments import SKEW, Moment, Pause
from pria.store import forgotten, pauses
from pria.store.database import Store
from pria.store.forgotten import Forgotten
from pria.store.state import State
from pria.urls import parent_sites

Objection = Literal["excluded", "forgotten", "paused"]
Extent = Literal["reading", "everything"]

_EXCLUDED = State[list[str]]("excluded", [])
_ERASED = State[dict[Extent, str]]("erased", {})
# What happens in the very instant of `pause` is paused, and in that of `resume` is not.
_INSTANT = 0.001


class Erasures:
    """What one store's exclusions and forgetting keep out."""

    def __init__(self, store: Store, now: float, also_excluded: Iterable[Place] = ()) -> None:
        self._now, self._forgotten = now, Forgotten(store)
        excluded = [*map(Place.excluded, _EXCLUDED.get(store)), *also_excluded]
        self._sites = {place.name for place in excluded if place.kind == "site"}
        self._sections = [place for place in excluded if place.kind == "section"]

    def objection(self, key: str, site: str, at: float) -> Objection | None:
        if self._forgotten.covers(key, site, at, self._now):
            return "forgotten"
        return "excluded" if self._excludes(key, site) else None

    def reaches_beyond(self, earlier: "Erasures", key: str, site: str) -> bool:
        """Whether the page has been forgotten or excluded anew since `earlier`."""
        if self._excludes(key, site) and not earlier._excludes(key, site):
            return True
        until, before = (each._forgotten.until(key, site, self._now) for each in (self, earlier))
        return until > before

    def _excludes(self, key: str, site: str) -> bool:
        in_section = any(section.covers(key, site) for section in self._sections)
        return in_section or not self._sites.isdisjoint(parent_sites(site))


class Rules(Erasures):
    """All the rules, loaded once for a batch of visits."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.store, context.now(), excluded_in_settings(context))
        self._pauses = pauses.listed(context.store)

    def objection(self, key: str, site: str, at: float) -> Objection | None:
        """Why a visit at this time must stay out, if it must."""
        was_paused = any(pause.covers(at, self._now) for pause in self._pauses)
        return super().objection(key, site, at) or ("paused" if was_paused else None)


def is_paused(context: Context) -> bool:
    return pauses.is_open(context.store)


def set_paused(context: Context, paused: bool) -> None:
    now, browsed = context.now() - _INSTANT, latest_browsing(context).readings
    with context.store.transaction():
        if not paused:
            pauses.end(context.store, Moment((now, *browsed)))
        elif not is_paused(context):
            # A visit from the future must not put off the start, unless the clock is far behind.
            is_behind = now < min(browsed, default=now) - DAY
            earlier = (at for at in browsed if at <= now or is_behind)
            pauses.start(context.store, now, Moment((now, *earlier)))


def excluded_sites(context: Context) -> list[str]:
    """Sections too."""
    return sorted({*_EXCLUDED.get(context.store), *(p.name for p in excluded_in_settings(context))})


def excluded_in_settings(context: Context) -> set[Place]:
    return set(map(to_exclude, context.settings.history.exclude))


def note_exclusion(context: Context, place: Place, excluded: bool) -> None:
    if not excluded and place in excluded_in_settings(context):
        raise InputError(
            f"{place.name} is excluded in {context.home.settings_file}. Remove it there."
        )
    with context.store.transaction():
        others = set(_EXCLUDED.get(context.store)) - {place.name}
        _EXCLUDED.put(context.store, sorted(others | {place.name} if excluded else others))


def last_erased(store: Store, extent: Extent = "reading") -> Moment:
    """Browsers and phones may still hold what came before it. Only an import may bring that."""
    return Moment.from_text(_ERASED.get(store).get(extent, "[]"))


def note_erased(context: Context, extent: Extent) -> None:
    moment = this_moment(context).as_text()
    _ERASED.put(context.store, _ERASED.get(context.store) | {"reading": moment, extent: moment})


def mend_moments(context: Context) -> None:
    """Drop what a clock that was ahead wrote, so that it does not come true later."""
    store, now = context.store, context.now()
    moments = [*forgotten.moments(store), *map(Moment.from_text, _ERASED.get(store).values())]
    moments += [each for p in pauses.listed(store) for each in (p.start, p.end) if each]
    if not any(reading > now + SKEW for moment in moments for reading in moment.readings):
        return
    latest = max(latest_visits(context), default=0)

    def mended(moment: Moment) -> Moment:
        return moment.mended(now, latest)

    with store.transaction():
        forgotten.replace_moments(store, mended)
        listed = pauses.listed(store)
        pauses.adopt(store, [Pause(p.id, mended(p.start), p.end and mended(p.end)) for p in listed])
        erased = {each: mended(last_erased(store, each)).as_text() for each in _ERASED.get(store)}
        _ERASED.put(store, erased)


def carry(source: Store, target: Store) -> None:
    """Whatever either store keeps out, `target` then does."""
    forgotten.carry(source, target)
    pauses.adopt(target, pauses.listed(source))
    _EXCLUDED.put(target, sorted({*_EXCLUDED.get(source), *_EXCLUDED.get(target)}))
    erased = {
        extent: last_erased(source, extent).or_later(last_erased(target, extent)).as_text()
        for extent in _ERASED.get(source)
    }
    _ERASED.put(target, _ERASED.get(target) | erased)
