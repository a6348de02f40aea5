"""PrIA's health, with advice on whatever is wrong."""

from collections.abc import Iterator
from typing import get_args

from typing_extensions import TypedDict

from pria import __version__
from pria.assistant import timetable
from pria.assistant.context import IS_DEMO, Context
from pria.assistant.history import scanning
from pria.assistant.locks import daemon_is_running
from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.fetching import OFFLINE
from pria.assistant.phone.health import phone_advice
from pria.assistant.privacy import rules
from pria.assistant.wording import counted
from pria.clock import iso, iso_or_none
from pria.store import cards, overview
from pria.store.cards import RANKING
from pria.store.key import key_place


class Status(TypedDict):
    version: str
    demo: bool
    paused: bool
    offline: bool
    pages: int
    held: int
    stories: int
    key: str
    made_at: str | None
    last: dict[timetable.Work, str | None]
    advice: list[str]


class Checkup(Status):
    running: bool
    settings: str
    store: str
    models: bool


def status(context: Context) -> Status:
    """Cheap enough for the app to poll."""
    store = context.store
    ranking = RANKING.get(store)
    facts: Status = {
        "version": __version__,
        "demo": IS_DEMO.get(store),
        "paused": rules.is_paused(context),
        "offline": OFFLINE.get(store),
        "pages": overview.page_count(store),
        "held": overview.hidden_count(store),
        "stories": cards.count(store),
        "key": key_place(context.home),
        "made_at": iso(ranking["made_at"]) if ranking else None,
        "last": {
            work: iso_or_none(timetable.last_done(context, work))
            for work in get_args(timetable.Work)
        },
        "advice": [],
    }
    facts["advice"] += _advice(context, facts)
    return facts


def checkup(context: Context) -> Checkup:
    """The status, with the slower checks of the store's file and the models."""
    from pria.assistant.models import needed_models
    from pria.language.model_files import models_ready

    context.store.verify()
    facts: Checkup = {
        **status(context),
        "running": daemon_is_running(context.home),
        "settings": str(context.home.settings_file),
        "store": str(context.home.store_file),
        "models": models_ready(needed_models(context)),
    }
    if not facts["models"]:
        facts["advice"].append("The language models are missing or damaged. Run `pria models`.")
    return facts


def _advice(context: Context, facts: Status) -> Iterator[str]:
    if facts["held"]:
        yield (
            f"{counted(facts['held'], 'page')} left a browser, and PrIA has "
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
    yield from phone_advice(context)
    own = [feed for feed in list_feeds(context) if not feed["builtin"]]
    if facts["offline"]:
        yield "No feed could be reached. Check the connection, and the proxy if you set one."
    elif failing := sum(bool(feed["error"]) for feed in own):
        yield f"{counted(failing, 'feed')} failed last time. `pria feeds list` says why."
    if missing := sorted(set(filter(None, (feed["missing_language"] for feed in own)))):
        wanted = " ".join([*context.settings.feeds.languages, *missing])
        yield f"Some feeds are in other languages. `pria feeds languages {wanted}` shows them."
