"""The reading in an export."""

from collections import defaultdict
from collections.abc import Callable

from pria.assistant.context import Context
from pria.assistant.history.intake import Intake, record_visits
from pria.assistant.profile.derived import withdraw_everywhere
from pria.assistant.recall.texts import keep_text
from pria.history.address import locate
from pria.history.habits import ListedHabits
from pria.history.sifting import Sieve, Sifted
from pria.model.export import ExportedPage, ExportedVisit
from pria.model.history import Visit
from pria.store import holds, pages, visits

_OWN = "pria:"


def visits_in(exported: list[ExportedPage]) -> list[Visit]:
    """But for likes made in PrIA, which `adopt_likes` takes."""
    found = (
        _visit(page, visit) for page in exported for visit in page["visits"] if not _is_own(visit)
    )
    return list(dict.fromkeys(found))


def judge_of(exported: list[ExportedPage]) -> Callable[[list[Visit]], Sifted]:
    """These pages passed the filter once, with evidence that is gone. Only private ones fail."""
    titles = {_key(page): page["title"] for page in exported}
    certainties = {_key(page): min(max(page.get("certainty", 1), 0), 1) for page in exported}

    def judge(found: list[Visit]) -> Sifted:
        sifted = Sieve(ListedHabits(found), True, titles.get).sift(found)
        for page in sifted.pages:
            page.certainty = certainties.get(page.key, 1)
        return sifted

    return judge


def adopt_likes(context: Context, exported: list[ExportedPage]) -> Intake:
    """They belong with their marks, and so outlast undoing the import as those do."""
    likes, total = defaultdict(list), Intake()
    for page in exported:
        for visit in filter(_is_own, page["visits"]):
            likes[visit["made_in"] or "", visit["source"]].append(_visit(page, visit))
    for (location, name), found in likes.items():
        total.add(record_visits(context, found, "pria", location, name, chosen=True))
    return total


def adopt_texts(context: Context, exported: list[ExportedPage]) -> None:
    ids = pages.ids_by_key(context.store, map(_key, exported))
    for page in exported:
        if page["body"] and _key(page) in ids:
            keep_text(context, ids[_key(page)], page["body"])


def hide_again(context: Context, source_id: int, exported: list[ExportedPage]) -> None:
    """What waited for an answer then still does."""
    store, hidden = context.store, {_key(page) for page in exported if page.get("hidden")}
    if held := [visit for visit in visits.of_source(store, source_id) if visit.key in hidden]:
        with store.transaction():
            holds.add(store, source_id, held, "exported", 0)
            pages.sum_up(store, {visit.page_id for visit in held})
            withdraw_everywhere(context)


def _is_own(visit: ExportedVisit) -> bool:
    return visit["signal"] == "like" and (visit.get("made_in") or "").startswith(_OWN)


def _visit(page: ExportedPage, visit: ExportedVisit) -> Visit:
    return Visit(
        page["url"] or "",
        page["title"],
        visit["at"] if visit["at"] > 0 else None,
        visit["dwell"],
        page["description"],
        visit["signal"],
        key="" if page["url"] else page.get("key", ""),
    )


def _key(page: ExportedPage) -> str:
    place = locate(page["url"] or "")
    return place.key if place else page.get("key", "")
