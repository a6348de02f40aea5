"""Stores as each release wrote them. They hold only fiction, so their keys are public."""

from pathlib import Path

from pria.assistant.edition.digest import digest, saved_cards
from pria.assistant.privacy import rules
from pria.store import overview

RELEASED = Path(__file__).parents[1] / "store" / "released"


def contents_of(context):
    pages, today = overview.everything_read(context.store), digest(context, 10)
    return {
        "pages": sorted(f"{page['title']} ({len(page['visits'])})" for page in pages),
        "digest": [[card["title"], card["why"], card["verdict"]] for card in today["cards"]],
        "saved": [card["url"] for card in saved_cards(context)],
        "mutes": today["mutes"],
        "excluded": rules.excluded_sites(context),
        "forgotten": rules.Rules(context).objection("forgotten.example/a", "forgotten.example", 0),
    }
