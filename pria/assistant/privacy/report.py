"""What left the machine, what was kept, and all of it as one document."""

import json
from typing import Any

from pria import __version__
from pria.assistant.context import Context
from pria.assistant.history import scanning
from pria.assistant.network import ledger
from pria.assistant.news.feeds import list_feeds
from pria.assistant.privacy import rules
from pria.assistant.profile.interests import describe
from pria.clock import iso
from pria.store import mutes, overview
from pria.store.key import key_place
from pria.store.ledger import MAX_ROWS


def report(context: Context) -> dict[str, Any]:
    return {
        "ledger": ledger(context),
        "history": scanning.intake_counts(context),
        "excluded": rules.excluded_sites(context),
        "paused": rules.is_paused(context),
        "proxy": bool(context.settings.network.proxy),
        "key": key_place(context.home),
    }


def export_json(context: Context) -> str:
    return json.dumps(export(context))


def export(context: Context) -> dict[str, Any]:
    """Everything about the user. Keys, tokens and passwords stay behind."""
    store = context.store
    with store.snapshot():
        return {
            "version": __version__,
            "exported_at": iso(context.now()),
            "pages": overview.everything_read(store),
            "interests": describe(context)["interests"],
            "marks": [dict(mark) for mark in overview.all_marks(store)],
            "mutes": mutes.listed(store),
            "excluded": rules.excluded_sites(context),
            "feeds": list_feeds(context),
            "ledger": ledger(context, MAX_ROWS)["requests"],
        }
