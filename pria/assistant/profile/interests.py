"""Show the interests as they were last mapped, and let the user steer them."""

from collections.abc import Iterable
from statistics import fmean
from typing import Literal, cast

from pria.assistant.context import Context
from pria.assistant.privacy.forgetting import erase_pages
from pria.assistant.profile.derived import INTEREST_MAP
from pria.assistant.profile.starters import STARTERS
from pria.errors import InputError, NotFoundError
from pria.model.profile import Interests, MappedInterest, ShownInterest
from pria.store import graph, revisions

Change = Literal["strengthen", "weaken", "forget"]

MAX_STEER = 2


def map_is_stale(context: Context) -> bool:
    return (
        INTEREST_MAP.get(context.store)["revision"] != revisions.current(context.store)["reading"]
    )


def describe(context: Context) -> Interests:
    mapped, levels = INTEREST_MAP.get(context.store), graph.emphases(context.store)
    picked = {starter.name for starter in graph.starters(context.store)}
    return {
        "interests": [_shown(interest, levels) for interest in mapped["interests"]],
        "picture": mapped["picture"],
        "starters": [{"name": name, "picked": name in picked} for name in STARTERS],
    }


def change(context: Context, interest_id: str, how: Change) -> None:
    store = context.store
    with store.transaction():
        by_id = {i["id"]: i["page_ids"] for i in INTEREST_MAP.get(context.store)["interests"]}
        if not (page_ids := by_id.get(interest_id)):
            raise NotFoundError("There is no such interest now. `pria profile` lists them.")
        if how == "forget":
            erase_pages(context, page_ids, until=context.now())
            return
        level = _level(page_ids, graph.emphases(store)) + (1 if how == "strengthen" else -1)
        graph.set_emphasis(store, page_ids, max(-MAX_STEER, min(level, MAX_STEER)))
        revisions.bump(store, "choices")


def pick_starters(context: Context, names: Iterable[str]) -> None:
    wanted = {name.strip().capitalize() for name in names}
    if wanted - STARTERS.keys():
        raise InputError(f"The interests to pick from are {', '.join(STARTERS)}.")
    with context.store.transaction():
        texts = [(name, text) for name in sorted(wanted) for text in STARTERS[name]]
        graph.replace_starters(context.store, texts)
        revisions.bump(context.store, "choices")


def _level(page_ids: list[int], levels: dict[int, int]) -> int:
    return round(fmean(levels.get(page_id, 0) for page_id in page_ids))


def _shown(interest: MappedInterest, levels: dict[int, int]) -> ShownInterest:
    facts = {name: fact for name, fact in interest.items() if name != "page_ids"}
    return cast(ShownInterest, facts | {"steer": _level(interest["page_ids"], levels)})
