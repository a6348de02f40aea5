"""All that PrIA knows of the user, and all that they made, as one document."""

import json
from contextlib import suppress

from pria import __version__
from pria.assistant.context import Context
from pria.assistant.edition import follows
from pria.assistant.edition.blind import RESULTS
from pria.assistant.news.feed_list import list_feeds
from pria.assistant.news.subscriptions import chosen_feeds
from pria.assistant.privacy import rules
from pria.assistant.privacy.ledger import ledger
from pria.assistant.profile import interests
from pria.clock import iso
from pria.errors import ModelError, NetworkError
from pria.model.export import Belongings, ExportedMark, ExportedPause
from pria.model.marks import Mark
from pria.net.addresses import redacted
from pria.store import accounts, forgotten, marks, mutes, overview, passages, pauses, welcome
from pria.store.ledger import MAX_ROWS


def export_json(context: Context, with_keys: bool = False) -> str:
    return json.dumps(export(context, with_keys))


def export(context: Context, with_keys: bool = False) -> dict[str, object]:
    """Tokens and passwords stay behind, and so do the keys in feeds' addresses unless asked for."""
    store = context.store
    if interests.map_is_stale(context) and overview.page_count(store):
        from pria.assistant.profile.interest_map import map_interests

        # The pages say all that the interests do, so the lack of a model must not stop an export.
        with suppress(ModelError, NetworkError):
            map_interests(context)
    with store.snapshot():
        return {
            **_belongings(context, with_keys),
            "feeds": list_feeds(context),
            "interests": interests.describe(context)["interests"],
            "blind_tests": RESULTS.get(store),
            "ledger": ledger(context, MAX_ROWS)["requests"],
        }


def feeds_with_keys(context: Context) -> int:
    return sum(redacted(feed["url"]) != feed["url"] for feed in chosen_feeds(context))


def _belongings(context: Context, with_keys: bool) -> Belongings:
    store, texts = context.store, passages.all_texts(context.store)

    def shown(url: str) -> str:
        return url if with_keys else redacted(url)

    return {
        "version": __version__,
        "exported_at": iso(context.now()),
        "pages": [
            {**page, "body": texts.get(page["id"], page["body"])}
            for page in overview.everything_read(store)
        ],
        "marks": [_mark(mark, texts.get(-mark.id, "")) for mark in marks.everything(store)],
        "mutes": mutes.listed(store),
        "excluded": rules.excluded_sites(context),
        "chosen_feeds": [{**feed, "url": shown(feed["url"])} for feed in chosen_feeds(context)],
        "follows": [
            {**each, "value": shown(each["value"])} if each["kind"] == "feed" else each
            for each in follows.exported(context)
        ],
        "steering": interests.steering(context),
        "picked": interests.picked_subjects(context),
        "always": welcome.sites(store),
        "pauses": [
            ExportedPause(
                id=id, start=list(start.readings), end=list(end.readings) if end else None
            )
            for id, start, end in pauses.listed(store)
        ],
        # Anyone could test guesses against their hashes, so those stay in the encrypted store.
        "forgotten": len(forgotten.standing(store)),
        "accounts": [account.name for account in accounts.listing(store)],
    }


def _mark(mark: Mark, text: str) -> ExportedMark:
    return {
        "title": mark.title,
        "url": mark.content["url"],
        "opened": mark.opened,
        "verdict": mark.verdict,
        "saved": mark.saved_at is not None,
        "key": mark.key,
        "saved_at": mark.saved_at,
        "judged_at": mark.judged_at,
        "card": mark.content,
        "text": text,
    }
