"""Show the interests as they were last mapped, and let the user steer them."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pria.assistant.context import Context
from pria.assistant.privacy.forgetting import forget_pages
from pria.assistant.profile.derived import INTEREST_MAP
from pria.assistant.profile.starters import STARTERS
from pria.errors import InputError, NotFoundError
from pria.model.losses import Loss
from pria.model.profile import Interests
from pria.store import arrays, graph, interests, pages, revisions

Change = Literal["strengthen", "weaken", "forget"]

MAX_STEER = 2


def map_is_stale(context: Context) -> bool:
    return (
        INTEREST_MAP.get(context.store)["revision"] != revisions.current(context.store)["reading"]
    )


def describe(context: Context) -> Interests:
    store, picked = context.store, picked_subjects(context)
    mapped, levels = INTEREST_MAP.get(store), interests.levels(store)
    return {
        "interests": [{**each, "steer": levels.get(each["id"], 0)} for each in mapped["interests"]],
        "picture": mapped["picture"],
        "starters": [{"name": name, "picked": name in picked} for name in STARTERS],
        "working": graph.any_unlearnt(store) or mapped["revision"] is None,
    }


def change(context: Context, interest_id: str, how: Change) -> None:
    if how == "forget":
        forget(context, interest_id)
        return
    with context.store.transaction():
        level = interests.levels(context.store).get(interest_id, 0)
        _steer(context, _pages_of(context, interest_id), level + (1 if how == "strengthen" else -1))


def forget(context: Context, interest_id: str, *, dry_run: bool = False) -> Loss:
    """Map the interests with `every_page` first, so that the latest visits go too."""
    with context.store.transaction():
        return forget_pages(context, _pages_of(context, interest_id), dry_run=dry_run)


def steering(context: Context) -> dict[str, int]:
    """How far each steered page's interest is strengthened or weakened, by the page's key."""
    return graph.emphases_by_key(context.store)


def restore_steering(context: Context, levels: Mapping[str, int]) -> None:
    with context.store.transaction():
        for key, page_id in pages.ids_by_key(context.store, levels).items():
            _steer(context, [page_id], levels[key])


def picked_subjects(context: Context) -> list[str]:
    return list(dict.fromkeys(starter.name for starter in graph.starters(context.store)))


def pick_starters(context: Context, names: Iterable[str]) -> None:
    wanted = {name.strip().capitalize() for name in names}
    if wanted - STARTERS.keys():
        raise InputError(f"The subjects to pick from are {', '.join(STARTERS)}.")
    with context.store.transaction():
        texts = [(name, text) for name in sorted(wanted) for text in STARTERS[name]]
        graph.replace_starters(context.store, texts)
        _rank_anew(context)


def _pages_of(context: Context, interest_id: str) -> list[int]:
    if not (page_ids := interests.page_ids(context.store, interest_id)):
        raise NotFoundError("There is no such interest now. `pria profile` lists them.")
    return page_ids


def _steer(context: Context, page_ids: Iterable[int], level: int) -> None:
    graph.set_emphasis(context.store, page_ids, max(-MAX_STEER, min(level, MAX_STEER)))
    _rank_anew(context)


def _rank_anew(context: Context) -> None:
    arrays.drop(context.store, graph.APPRAISALS)
    revisions.bump(context.store, "choices")
