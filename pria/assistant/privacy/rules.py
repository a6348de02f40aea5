"""The user's own rules on what may be learnt: pauses, excluded sites and what was forgotten."""

import math

from pria.assistant.context import Context
from pria.errors import InputError
from pria.store.forgotten import Forgotten
from pria.store.state import State
from pria.urls import parent_sites, typed_site

_PAUSES = State[list[tuple[float, float | None]]]("pauses", [])
_EXCLUDED = State[list[str]]("excluded", [])


class Rules:
    """Loaded once for a batch of visits."""

    def __init__(self, context: Context) -> None:
        self._forgotten, self._excluded = Forgotten(context.store), set(excluded_sites(context))
        self._pauses = [
            (start, math.inf if end is None else end) for start, end in _PAUSES.get(context.store)
        ]

    def objection(self, key: str, site: str, at: float) -> str | None:
        """Why a visit at this time must stay out, if it must."""
        if not self._excluded.isdisjoint(parent_sites(site)):
            return "excluded"
        if at <= self._forgotten.until(key, site):
            return "forgotten"
        return "paused" if any(start <= at < end for start, end in self._pauses) else None


def is_paused(context: Context) -> bool:
    return any(end is None for _, end in _PAUSES.get(context.store))


def set_paused(context: Context, paused: bool) -> None:
    """Each pause is remembered, because the browser still holds its visits afterwards."""
    with context.store.transaction():
        if paused == is_paused(context):
            return
        pauses = _PAUSES.get(context.store)
        if paused:
            pauses.append((context.now(), None))
        else:
            pauses[-1] = (pauses[-1][0], context.now())
        _PAUSES.put(context.store, pauses)


def excluded_sites(context: Context) -> list[str]:
    return sorted({*_EXCLUDED.get(context.store), *_excluded_in_settings(context)})


def note_exclusion(context: Context, site: str, excluded: bool) -> None:
    if not excluded and site in _excluded_in_settings(context):
        raise InputError(f"{site} is excluded in {context.home.settings_file}. Remove it there.")
    with context.store.transaction():
        others = set(_EXCLUDED.get(context.store)) - {site}
        _EXCLUDED.put(context.store, sorted(others | {site} if excluded else others))


def as_site(text: str) -> str:
    if not (site := typed_site(text)):
        raise InputError(f"{text!r} is not a site to exclude. Write it like example.org.")
    return site


def _excluded_in_settings(context: Context) -> set[str]:
    return {as_site(site) for site in context.settings.history.exclude}
