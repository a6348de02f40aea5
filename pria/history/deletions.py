"""Why did a visit leave the browser? No table says, so it is told from what remains."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from pria.history.database import BrowserHistory
from pria.history.habits import origin_of
from pria.history.sifting import locate
from pria.model.sources import Stored

# Losing this few pages is a deletion, however small the history.
FEW_PAGES = 2


@dataclass
class Losses:
    expired: list[Stored] = field(default_factory=list)
    thinned: list[Stored] = field(default_factory=list)
    """Deleted visits to pages that the browser still has other visits to."""
    deleted: list[Stored] = field(default_factory=list)
    """Every visit to the pages that must go."""
    is_mass: bool = False


def vanished(history: BrowserHistory, day: int, stored: Iterable[Stored]) -> list[Stored]:
    urls_at: dict[float, list[str]] = {}
    for url, at in history.traces(day):
        urls_at.setdefault(at, []).append(url)

    @cache
    def keys_at(at: float) -> set[str]:
        return {place.key for url in urls_at.get(at, ()) if (place := locate(url))}

    return [visit for visit in stored if visit.key not in keys_at(visit.at)]


def explain_losses(
    history: BrowserHistory, missing: list[Stored], known: list[Stored], now: float
) -> Losses:
    """`known` is every visit stored from this browser, and `missing` those that just vanished."""
    # Browsers expire their oldest visits first, and only once they are old.
    oldest = history.reaches_back_to()
    horizon = min(now - history.dialect.retention, now if oldest is None else oldest)
    losses = Losses(expired=[visit for visit in missing if visit.at < horizon])
    removed = [visit for visit in missing if visit.at >= horizon]
    if not removed:
        return losses

    sites = {visit.site for visit in removed}
    keys_left, sites_left = _remaining(history, sites)
    losses.thinned = [visit for visit in removed if visit.key in keys_left]
    gone = {visit.key for visit in removed} - keys_left
    emptied = sites - sites_left
    losses.deleted = [
        visit
        for visit in known
        if visit.key in gone or (visit.site in emptied and visit.state != "kept")
    ]

    live = {visit.key for visit in known if visit.state == "present" and visit.at >= horizon}
    was_reset = gone >= live and (oldest is None or oldest > max(visit.at for visit in removed))
    is_one_site = len(sites) == 1 and emptied == sites and not was_reset
    is_few = len({visit.key for visit in losses.deleted}) <= FEW_PAGES
    losses.is_mass = 2 * len(gone) > len(live) and not (is_few or is_one_site)
    if losses.is_mass and was_reset:
        losses.deleted = [visit for visit in known if visit.state != "kept"]
    return losses


def _remaining(history: BrowserHistory, sites: set[str]) -> tuple[set[str], set[str]]:
    """The pages of these sites that the browser still has visits to, and their sites."""

    @cache
    def matters(origin: str) -> bool:
        place = locate(origin)
        return place is not None and place.site in sites

    urls = (url for url in history.visited_urls() if matters(origin_of(url)))
    places = [place for url in urls if (place := locate(url))]
    return {place.key for place in places}, {place.site for place in places}
