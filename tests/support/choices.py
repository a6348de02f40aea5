"""Saves, verdicts and imports, made without a feed or a ranking."""

import zlib

from pria.assistant.edition.actions import apply_action, parse_action
from pria.assistant.history.importing import import_paths
from pria.store import marks


def mark(context, visit, *kinds):
    """Act on the story at a visit's address, as a phone does that kept the card."""
    card = {"title": visit.title, "url": visit.url}
    for kind in kinds:
        action = {"type": kind, "id": zlib.crc32(visit.url.encode()), "card": card}
        apply_action(context, parse_action(action))


def choices(context):
    """Whether each marked address is saved, and its verdict."""
    return {
        each.content["url"]: (each.saved_at is not None, each.verdict)
        for each in marks.everything(context.store)
        if each.saved_at is not None or each.verdict
    }


def bookmarks_file(path, visits):
    rows = (f"{visit.url},{visit.title},{int(visit.at)}\n" for visit in visits)
    path.write_text("url,title,time_added\n" + "".join(rows))
    return path


def import_bookmarks(context, path, visits):
    """Returns the import's id."""
    return import_paths(context, [bookmarks_file(path, visits)])["imports"][0]["id"]
