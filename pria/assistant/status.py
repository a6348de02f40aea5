"""PrIA's health, with advice on whatever is wrong."""

from collections.abc import Iterator
from typing import Any, get_args

from pria import __version__
from pria.assistant import timetable
from pria.assistant.context import Context
from pria.assistant.edition.digest import RANKING
from pria.assistant.history import scanning
from pria.assistant.locks import daemon_is_running
from pria.assistant.news.feeds import list_feeds
from pria.assistant.privacy import rules
from pria.assistant.wording import counted
from pria.clock import iso_or_none
from pria.store import cards, overview, state
from pria.store.key import key_place


def status(context: Context) -> dict[str, Any]:
    """Cheap enough for the app to poll."""
    store = context.store
    facts = {
        "version": __version__,
        "demo": bool(state.get(store, "demo")),
        "paused": rules.is_paused(context),
        "offline": bool(state.get(store, "offline")),
        "pages": overview.page_count(store),
        "held": overview.hidden_count(store),
        "stories": cards.count(store),
        "key": key_place(context.home),
        "made_at": iso_or_none(state.get(store, RANKING, {}).get("made_at")),
        "last": {
            work: iso_or_none(timetable.last_done(context, work))
            for work in get_args(timetable.Work)
        },
    }
    return {**facts, "advice": list(_advice(context, facts))}


def checkup(context: Context) -> dict[str, Any]:
    """The status, with the slower checks of the store's file and the models."""
    from pria.language.models import models_ready

    context.store.verify()
    facts: dict[str, Any] = status(context) | {
        "running": daemon_is_running(context.home),
        "settings": str(context.home.settings_file),
        "store": str(context.home.store_file),
        "models": models_ready(),
    }
    if not facts["models"]:
        facts["advice"].append("The language models are missing or damaged. Run `pria models`.")
    return facts


def _advice(context: Context, facts: dict[str, Any]) -> Iterator[str]:
    if facts["held"]:
        yield (
            f"{counted(facts['held'], 'page')} vanished from a browser all at once, and PrIA has "
            "hidden them. Erase or keep them with `pria held`, or in the app."
        )
    if facts["paused"]:
        yield "Learning is paused. `pria resume` starts it again."
    for source in scanning.list_sources(context):
        if source["error"]:
            yield f"{source['name']}: {source['error']}"
    if not facts["last"]["history"]:
        yield "Nothing has been fetched yet. Run `pria up` or `pria refresh`."
    elif not facts["pages"]:
        yield "No reading was found. `pria import` takes a history file or an archive."
    if relay_error := state.get(context.store, "phone_relay_error"):
        yield relay_error
    if facts["offline"]:
        yield "No feed could be reached. Check the connection, and the proxy if you set one."
    elif failing := sum(bool(feed["error"]) for feed in list_feeds(context)):
        yield f"{counted(failing, 'feed')} failed last time. `pria feeds list` says why."
