"""Why did a visit leave the browser? No table says, so it is told from what remains."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from pria.clock import DAY
from pria.history.address import locate
from pria.history.database import BrowserHistory
from pria.history.habits import origin_of
from pria.model.sources import Cause, LastLook, Stored

# Losing this few pages is a deletion, however small the history.
FEW_PAGES = 2


@dataclass
class Losses:
    expired: list[Stored] = field(default_factory=list)
    """The browser dropped these by itself."""
    thinned: list[Stored] = field(default_factory=list)
    """Deleted visits to pages that the browser still has other visits to."""
    deleted: list[Stored] = field(default_factory=list)
    """The last visits to pages that the user deleted."""
    doubtful: dict[Cause, list[Stored]] = field(default_factory=lambda: defaultdict(list))
    """Visits to pages that the user may or may not want gone."""


def vanished(history: BrowserHistory, day: int, stored: Iterable[Stored]) -> list[Stored]:
    urls_at: dict[float, list[str]] = {}
    for url, at in history.traces(day):
        urls_at.setdefault(at, []).append(url)

    @cache
    def keys_at(at: float) -> set[str]:
        return {place.key for url in urls_at.get(at, ()) if (place := locate(url))}

    def is_there(visit: Stored) -> bool:
        if visit.key in keys_at(visit.at):
            return True
        # An earlier release may have made another key of the same address.
        place = locate(visit.url or "")
        return place is not None and place.key in keys_at(visit.at)

    return [visit for visit in stored if not is_there(visit)]


def explain_losses(
    history: BrowserHistory, missing: list[Stored], known: list[Stored], last: LastLook, now: float
) -> Losses:
    """`known` is every visit stored from this browser, and `missing` those that just vanished."""
    oldest = history.reaches_back_to()
    # Nothing is left of all that it had, chores included.
    was_cleared = oldest is None or oldest > last.newest_visit
    old = (visit for visit in missing if visit.at < now - history.dialect.retention)
    expired = {visit for visit in old if _goes_with_age(history, visit, oldest)}
    removed = [visit for visit in missing if visit not in expired]
    synced = set() if was_cleared else _signed_out(history, removed, known, expired)
    if len(synced) == len(removed) and len(_keys(synced)) > 1:
        return Losses(expired=missing)

    sites = {visit.site for visit in removed}
    keys_left, sites_left = _remaining(history, sites)
    gone = [visit for visit in removed if visit.key not in keys_left]
    losses = Losses(list(expired), [visit for visit in removed if visit.key in keys_left])
    if not gone:
        return losses

    emptied, keys = sites - sites_left, _keys(gone)
    earlier = [v for v in known if v in expired or (v.state == "expired" and not v.held_for)]
    is_plain = len(keys) <= FEW_PAGES or (len(sites) == 1 and emptied == sites)
    live = _keys(v for v in known if v.state == "present" and v not in expired)
    if was_cleared or oldest is None:
        losses.doubtful["cleared"] = gone + earlier
        return losses
    if history.file.commits() < last.commits:
        losses.doubtful["older file"] = gone
        return losses
    if 2 * len(keys) > len(live) and not is_plain:
        losses.doubtful["mass"] = gone
    elif _may_have_expired(history, removed, oldest, is_plain, now):
        losses.doubtful["unclear"] = gone
    else:
        surely_deleted = _keys(visit for visit in gone if visit not in synced)
        for visit in gone:
            is_sure = visit.key in surely_deleted
            (losses.deleted if is_sure else losses.doubtful["unclear"]).append(visit)
    losses.doubtful["site"] = [v for v in earlier if v.site in emptied and v.key not in keys]
    return losses


def _signed_out(
    history: BrowserHistory, removed: list[Stored], known: list[Stored], expired: set[Stored]
) -> set[Stored]:
    """The visits from other devices, if every one of them has gone."""
    synced = {v for v in known if v.fleeting and v.state == "present"} - expired
    if not (history.dialect.drops_on_sign_out and synced and synced <= set(removed)):
        return set()
    return set() if history.has_fleeting_visit(until=max(v.at for v in synced)) else synced


def _may_have_expired(
    history: BrowserHistory, removed: list[Stored], oldest: float, is_plain: bool, now: float
) -> bool:
    """Just what expires first went, too young by our clock. It, or the browser's, may be wrong."""
    if now < history.latest_visits(1)[0] - DAY:
        return all(_goes_with_age(history, visit, oldest) for visit in removed)
    return not is_plain and all(visit.at < oldest for visit in removed)


def _goes_with_age(history: BrowserHistory, visit: Stored, oldest: float | None) -> bool:
    """Browsers expire the oldest visits first, and some the fleeting ones early."""
    is_early = visit.fleeting and not history.dialect.drops_on_sign_out
    return oldest is None or visit.at < oldest or is_early


def _remaining(history: BrowserHistory, sites: set[str]) -> tuple[set[str], set[str]]:
    """The pages of these sites that the browser still has visits to, and their sites."""

    @cache
    def matters(origin: str) -> bool:
        place = locate(origin)
        return place is not None and place.site in sites

    urls = (url for url in history.visited_urls() if matters(origin_of(url))) if sites else ()
    places = [place for url in urls if (place := locate(url))]
    return {place.key for place in places}, {place.site for place in places}


def _keys(visits: Iterable[Stored]) -> set[str]:
    return {visit.key for visit in visits}
