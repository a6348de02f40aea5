"""All that PrIA knows of the user, as one document."""

import json

from pria import __version__
from pria.assistant.context import Context
from pria.assistant.news.feed_list import list_feeds
from pria.assistant.privacy import rules
from pria.assistant.privacy.ledger import ledger
from pria.assistant.profile.interests import describe
from pria.clock import iso
from pria.store import marks, mutes, overview
from pria.store.ledger import MAX_ROWS


def export_json(context: Context) -> str:
    return json.dumps(export(context))


def export(context: Context) -> dict[str, object]:
    """Everything about the user. Keys, tokens and passwords stay behind."""
    store = context.store
    with store.snapshot():
        return {
            "version": __version__,
            "exported_at": iso(context.now()),
            "pages": overview.everything_read(store),
            "interests": describe(context)["interests"],
            "marks": [
                {
                    "title": mark.title,
                    "url": mark.content["url"],
                    "opened": mark.opened,
                    "verdict": mark.verdict,
                    "saved": mark.saved_at is not None,
                }
                for mark in marks.everything(store)
            ],
            "mutes": mutes.listed(store),
            "excluded": rules.excluded_sites(context),
            "feeds": list_feeds(context),
            "ledger": ledger(context, MAX_ROWS)["requests"],
        }
