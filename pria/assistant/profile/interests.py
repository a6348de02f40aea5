"""Show the interests as they were last mapped, and let the user steer them."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any, Literal

from pria.assistant.context import Context
from pria.assistant.privacy.forgetting import erase_pages
from pria.assistant.profile.derived import INTEREST_MAP
from pria.assistant.profile.starters import STARTERS
from pria.errors import InputError, NotFoundError
from pria.store import graph, revisions, state

Change = Literal["strengthen", "weaken", "forget"]

MAX_STEER = 2

_NO_MAP: dict[str, Any] = {"revision": None, "interests": [], "picture": {"nodes": [], "edges": []}}


def map_is_stale(context: Context) -> bool:
    return bool(_stored_map(context)["revision"] != revisions.current(context.store)["reading"])


def describe(context: Context) -> dict[str, Any]:
    mapped, levels = _stored_map(context), graph.emphases(context.store)
    picked = {starter["name"] for starter in graph.starters(context.store)}
    for interest in mapped["interests"]:
        interest["steer"] = _level(interest.pop("page_ids"), levels)
    return {
        "interests": mapped["interests"],
        "picture": mapped["picture"],
        "starters": [{"name": name, "picked": name in picked} for name in STARTERS],
    }


def change(context: Context, interest_id: str, how: Change) -> None:
    store = context.store
    with store.transaction():
        by_id = {i["id"]: i["page_ids"] for i in _stored_map(context)["interests"]}
        if not (page_ids := by_id.get(interest_id)):
            raise NotFoundError("There is no such interest now. `pria profile` lists them.")
        if how == "forget":
            erase_pages(context, page_ids, until=context.now())
            return
        level = _level(page_ids, graph.emphases(store)) + (1 if how == "strengthen" else -1)
        graph.set_emphasis(store, page_ids, max(-MAX_STEER, min(level, MAX_STEER)))
        revisions.bump(store, "profile")


def pick_starters(context: Context, names: Iterable[str]) -> None:
    wanted = {name.strip().capitalize() for name in names}
    if wanted - STARTERS.keys():
        raise InputError(f"The interests to pick from are {', '.join(STARTERS)}.")
    with context.store.transaction():
        texts = [(name, text) for name in sorted(wanted) for text in STARTERS[name]]
        graph.replace_starters(context.store, texts)
        revisions.bump(context.store, "profile")


def _stored_map(context: Context) -> dict[str, Any]:
    mapped: dict[str, Any] = state.get(context.store, INTEREST_MAP, _NO_MAP)
    return mapped


def _level(page_ids: list[int], levels: dict[int, int]) -> int:
    return round(fmean(levels.get(page_id, 0) for page_id in page_ids))
