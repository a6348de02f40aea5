"""Bring what was done on a phone into the profile, exactly once."""

import logging
from contextlib import suppress

from pydantic import ValidationError

from pria.assistant.context import Context
from pria.assistant.edition.actions import Action, apply_action, parse_action
from pria.assistant.edition.marking import MarkStory
from pria.assistant.news.stories import stories_by_id
from pria.assistant.phone.paired import rename
from pria.assistant.privacy.rules import Extent, Rules, last_erased
from pria.assistant.profile.derived import forget_epoch
from pria.assistant.recall import reader
from pria.assistant.recall.texts import keep_text
from pria.errors import InputError, NotFoundError, PriaError, SyncError
from pria.model.phones import Device
from pria.store import devices
from pria.sync.keys import Channel
from pria.sync.letters import Event, Rename, Report
from pria.urls import page_key, site_of

log = logging.getLogger(__name__)

_MAX_REASON = 200
_OUTLIVES_READING = ("save", "unsave", "mute", "unmute", "follow", "unfollow")


def receive(context: Context, device: Device, envelope: bytes) -> None:
    """Raises SyncError, and changes nothing, unless the envelope is this phone's and is new."""
    store, now = context.store, context.now()
    counter, report = Report.opened(Channel(device.root), envelope)
    if counter <= device.received:
        raise SyncError("That envelope is no newer than one already opened.")
    if report.leaving:
        devices.revoke(store, device.id, now)
        return
    if device.refused:
        # The phone has read the reason for each event that it no longer sends.
        oldest = min((event.number for event in report.events), default=device.acknowledged + 1)
        devices.keep_refusals(store, device.id, from_number=oldest)
    for event in report.events:
        if event.number > device.acknowledged:
            _settle(context, device, event)
    push = (report.morning.endpoint, report.morning.utc_minute) if report.morning else None
    with store.transaction():
        devices.note_report(store, device.id, counter, report.seen, push, now)
        devices.note_app(store, device.id, report.version, report.holds)


def _settle(context: Context, device: Device, event: Event) -> None:
    is_seen = isinstance(event.action, dict) and event.action.get("type") == "seen"
    try:
        with context.store.transaction():
            if devices.claim_event(context.store, device.id, event.number, counts=not is_seen):
                _apply(context, device, event)
    except InputError as error:
        _refuse(context, device, event, str(error))
    except (PriaError, OSError, MemoryError):
        raise  # A busy store or a full disk is no fault of the event, which the phone sends again.
    except Exception as error:
        log.error("An action from a phone failed with %s.", type(error).__name__)
        _refuse(context, device, event, "PrIA failed on it.")


def _apply(context: Context, device: Device, event: Event) -> None:
    with suppress(ValidationError):
        rename(context, str(device.id), Rename.model_validate(event.action).name)
        return
    # It counts from when it happened, so that a pause or a forgetting since then covers it.
    moment = min(max(event.at / 1000, device.paired_at), context.now())
    action = parse_action(event.action)
    extent: Extent = "everything" if action.type in _OUTLIVES_READING else "reading"
    if last_erased(context.store, extent).covers(moment, context.now()):
        raise NotFoundError("It was done before the laptop was erased.")
    was_unaware = event.forgettings != forget_epoch(context.store)
    if was_unaware and _brings_back(context, action, moment):
        raise NotFoundError("Its page or site has since been forgotten on the laptop.")
    apply_action(context, action, done_at=moment)
    if isinstance(action, MarkStory) and event.action.get("with_text"):
        _keep_known_text(context, int(action.id))


def _brings_back(context: Context, action: Action, moment: float) -> bool:
    if not (isinstance(action, MarkStory) and action.type in ("save", "like", "dislike")):
        return False
    urls = [story.url for story in stories_by_id(context, [int(action.id)])]
    urls += [action.card.url] if action.card else []
    rules = Rules(context)
    return any(
        rules.objection(page_key(url), site_of(url), moment) in ("forgotten", "excluded")
        for url in urls
    )


def _keep_known_text(context: Context, story_id: int) -> None:
    """The phone had the text from here, so nothing is fetched."""
    if save := reader.save_of(context.store, story_id):
        originals = reader.originals_of(context, story_id, None)
        texts = (reader.known_text(context.store, original.url).text for original in originals)
        keep_text(context, -save.id, next(filter(None, texts), ""))


def _refuse(context: Context, device: Device, event: Event, reason: str) -> None:
    devices.refuse_event(
        context.store, device.id, {"number": event.number, "reason": reason[:_MAX_REASON]}
    )
