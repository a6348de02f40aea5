"""The saves and verdicts in an export. Those that are already here stand."""

import re

from pria.assistant.context import Context
from pria.assistant.privacy.rules import Rules
from pria.assistant.recall.texts import keep_text
from pria.clock import iso
from pria.history.titles import tidy
from pria.model.cards import CardContent
from pria.model.export import ExportedMark
from pria.model.stories import Outlet
from pria.news.links import own_address
from pria.news.text import MAX_SUMMARY
from pria.store import cards, marks
from pria.store.database import Store
from pria.urls import clean_url, page_key, site_of, url_key

# A story from another store needs an id that no story of this one will ever get.
_FOREIGN_IDS = 2**48
_LAST_TIME = 2**32
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


def adopt_marks(context: Context, exported: list[ExportedMark]) -> list[ExportedMark]:
    """Returns those that added a save or a verdict."""
    with context.store.transaction():
        rules = Rules(context)
        return [each for each in exported if _adopt(context, rules, each)]


def _adopt(context: Context, rules: Rules, exported: ExportedMark) -> bool:
    store, now = context.store, context.now()
    if not (content := _content(exported, now)):
        return False
    key = page_key(content["url"])
    key = key if content["direct"] else exported.get("key") or f"{key}?story={content['title']}"
    judged_at, saved_at = (
        at if at and 0 < at < _LAST_TIME else now
        for at in (exported.get("judged_at"), exported.get("saved_at"))
    )
    if rules.objection(key, content["site"], min(judged_at, saved_at)) == "forgotten":
        return False
    story_id = _story_of(store, key)
    if not (before := marks.find(store, story_id)):
        marks.add(store, story_id, key, {**content, "id": str(story_id)}, None)
    added: dict[str, object] = {}
    if exported["saved"] and not (before and before.saved_at):
        added["saved_at"] = saved_at
    if exported["verdict"] and not (before and before.verdict):
        added |= {"verdict": exported["verdict"], "judged_at": judged_at}
    opened = exported["opened"] or bool(before and before.opened)
    marks.update(store, story_id, before.touched_at if before else now, opened=opened, **added)
    keep_text(context, -story_id, exported.get("text", ""))
    return bool(added)


def _story_of(store: Store, key: str) -> int:
    foreign = _FOREIGN_IDS + int.from_bytes(store.keyed_hash("story", key)[:5])
    unmarked = (each for each in cards.named(store, [key]) if not marks.find(store, each))
    return marks.stories_at(store, [key]).get(key) or next(unmarked, foreign)


def _content(exported: ExportedMark, now: float) -> CardContent | None:
    """Anyone may have edited the file, so each link is checked as a feed's would be."""
    card = exported.get("card")
    bare = Outlet(
        title=exported["title"],
        source="",
        site="",
        url=exported["url"],
        direct=True,
        via_google=None,
    )
    if not (lead := _outlet(card or bare)):
        return None
    return {
        **lead,
        "id": "",
        "summary": tidy(card["summary"], MAX_SUMMARY) if card else "",
        "published": card["published"]
        if card and _ISO_TIME.fullmatch(card["published"])
        else iso(now),
        "also": list(filter(None, map(_outlet, card["also"]))) if card else [],
        "entities": list(map(tidy, card["entities"])) if card else [],
    }


def _outlet(given: Outlet) -> Outlet | None:
    if not own_address(clean_url(url := given["url"].strip())):
        return None
    site = site_of(url)
    return {
        "title": tidy(given["title"]),
        "source": tidy(given["source"]) or site,
        "site": tidy(given["site"]) or site,
        "url": url,
        "direct": given["direct"] and url_key(url) != site,
        "via_google": clean_url(given["via_google"] or ""),
    }
