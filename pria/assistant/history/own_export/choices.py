"""The feeds, mutes, follows, steering and rules in an export."""

from collections import Counter

from pria.assistant.context import Context
from pria.assistant.edition import follows
from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.history.own_export.marks import adopt_marks
from pria.assistant.news.subscriptions import restore_feeds
from pria.assistant.privacy import forgetting, places, removal, rules
from pria.assistant.profile import interests
from pria.assistant.profile.starters import STARTERS
from pria.assistant.wording import counted
from pria.model.export import ExportedPause, OwnExport
from pria.model.feeds import ChosenFeed
from pria.model.moments import Moment, Pause
from pria.news.feed_addresses import feed_address
from pria.store import mutes, pauses, revisions, welcome
from pria.urls import typed_site

_HIDDEN_KEY = "***"


def adopt_choices(context: Context, export: OwnExport) -> list[str]:
    """Once the pages are in. Returns notes on what came back, and on what cannot."""
    store, notes, new = context.store, list[str](), Counter[str]()
    with store.transaction():
        new["feed"] = _adopt_feeds(context, export, notes)
        new["mute"], new["follow"] = -len(mutes.listed(store)), -len(follows.listed(context))
        for mute in export["mutes"]:
            apply_action(context, parse_action({"type": "mute", **mute}))
        for follow in export.get("follows", []):
            follows.adopt(context, follow)
        new.update(mute=len(mutes.listed(store)), follow=len(follows.listed(context)))
        for mark in adopt_marks(context, export["marks"]):
            new.update(filter(None, ["save" if mark["saved"] else None, mark["verdict"]]))
        interests.restore_steering(
            context, export.get("steering", {}) | interests.steering(context)
        )
        picked = set(interests.picked_subjects(context))
        if subjects := (STARTERS.keys() & export.get("picked", [])) - picked:
            interests.pick_starters(context, picked | subjects)
        _adopt_rules(context, export, notes)
        revisions.bump(store, "choices")
    if brought := [counted(count, noun) for noun, count in new.items() if count]:
        notes.insert(0, f"Also added, and kept if the import is undone: {', '.join(brought)}.")
    if names := export.get("accounts"):
        notes.append(f"An export holds no tokens. Use `pria connect` for {', '.join(names)}.")
    if export.get("forgotten", 0) > len(forgetting.kept_out(context)):
        notes.append("An export does not say what you forgot, so forget it again, or use a backup.")
    return notes


def _adopt_feeds(context: Context, export: OwnExport, notes: list[str]) -> int:
    own = [feed for feed in export["feeds"] if not feed["builtin"]]
    listed = [ChosenFeed(url=feed["url"], title=feed["title"], removed=False) for feed in own]
    usable: list[ChosenFeed] = []
    for feed in export.get("chosen_feeds", listed):
        if _HIDDEN_KEY in feed["url"]:
            notes.append(f"The export leaves out the key in {feed['url']}. Add that feed again.")
        elif url := feed_address(feed["url"]):
            usable.append({**feed, "url": url})
    return restore_feeds(context, usable)


def _adopt_rules(context: Context, export: OwnExport, notes: list[str]) -> None:
    store, was_paused = context.store, rules.is_paused(context)
    for site in filter(None, map(typed_site, export.get("always", []))):
        welcome.add(store, site)
    for name in set(export["excluded"]) - set(rules.excluded_sites(context)):
        rules.note_exclusion(context, place := places.to_exclude(name), True)
        if stored := len(removal.page_ids_in(store, [place])):
            notes.append(
                f"{name} is now excluded. To erase the {counted(stored, 'page')} that PrIA already "
                f"has from it, run `pria exclude {name}`."
            )
    known = {pause.id for pause in pauses.listed(store)}
    pauses.adopt(store, [_pause(p) for p in export.get("pauses", []) if p["id"] not in known])
    if rules.is_paused(context) and not was_paused:
        notes.append("Learning is paused, as it was when you exported. `pria resume` starts it.")


def _pause(exported: ExportedPause) -> Pause:
    end = None if exported["end"] is None else Moment(tuple(exported["end"]))
    return Pause(exported["id"], Moment(tuple(exported["start"])), end)
