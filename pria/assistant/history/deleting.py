"""The one rule for deletions: a browser can take back only what it alone supplied.

That is erased, and returns if the browser shows it again. Anything more is hidden at once, and
the user is asked. Saves and verdicts are never touched.
"""

from collections import Counter

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.history.browsers import latest_browsing, this_moment
from pria.assistant.history.intake import reconcile
from pria.assistant.privacy import removal
from pria.assistant.profile.derived import withdraw_everywhere
from pria.assistant.recall.texts import drop_undone_texts
from pria.assistant.wording import counted
from pria.errors import InputError, NotFoundError
from pria.history.deletions import Losses
from pria.model.losses import Loss
from pria.model.sources import Cause, Hold, Stored
from pria.store import erasure, forgotten, holds, overview, pages, revisions, sources, visits

_SAID: dict[Cause, str] = {
    "cleared": "{browser} was cleared, and {pages} vanished.",
    "mass": "{pages} vanished from {browser} all at once.",
    "older file": "The history of {browser} went back to an older copy, without {pages}.",
    "site": "{browser} no longer has any visit to the site of {pages} that you read long ago.",
    "elsewhere": "You deleted {pages} in {browser} that PrIA also has from elsewhere.",
    "unclear": "{pages} left {browser}, which may have been the browser's own doing.",
    "exported": "{browser} has {pages} that had left a browser when you exported it.",
}
_SITES_NAMED = 3


class Question(TypedDict):
    id: str
    cause: Cause
    pages: int
    sites: list[str]
    """Those with most of the pages."""
    text: str


def take_back(context: Context, source_id: int, losses: Losses) -> None:
    store = context.store
    with store.transaction():
        visits.mark(store, source_id, losses.expired, "expired")
        visits.remove(store, source_id, losses.thinned)
        doubtful = dict(losses.doubtful)
        if sources.last_look(store, source_id).keeps_cleared:
            visits.mark(store, source_id, doubtful.pop("cleared", []), "kept")
        deleted = {visit.page_id for visit in losses.deleted}
        shared = holds.supplied_elsewhere(store, source_id, deleted)
        doubtful["elsewhere"] = [visit for visit in losses.deleted if visit.page_id in shared]
        _hide(context, source_id, doubtful)
        if deleted:
            going = [*(deleted - shared), *erasure.stand_ins_for(store, shared)]
            removal.of_pages(store, going).carry_out(context)
        reconcile(context, [visit.page_id for visit in losses.thinned])
        store.scrub()


def release_returned(context: Context, source_id: int) -> None:
    store = context.store
    if any(hold.source_id == source_id for hold in holds.listed(store)):
        with store.transaction():
            pages.sum_up(store, holds.release_returned(store, source_id))


def remove_source(context: Context, source_id: int) -> int:
    """Returns how many pages went with it. Those that another source also has stay."""
    store = context.store
    with store.transaction():
        page_ids, own = visits.pages_of(store, source_id), visits.pages_of(store, source_id, True)
        sources.remove(store, source_id)
        removal.Removal(own, [], [], []).carry_out(context)
        drop_undone_texts(context)
        pages.sum_up(store, page_ids)
        store.scrub()
    return len(own)


def questions(context: Context) -> list[Question]:
    store, asked = context.store, []
    names = {source.id: source.name for source in sources.listing(store)}
    for hold in holds.listed(store):
        if hidden := holds.hidden_pages(store, hold):
            text = _SAID[hold.cause].format(
                browser=names[hold.source_id], pages=counted(len(hidden), "page")
            )
            sites = [site for site, _ in Counter(hidden.values()).most_common(_SITES_NAMED)]
            asked.append(
                Question(
                    id=_id_of(hold), cause=hold.cause, pages=len(hidden), sites=sites, text=text
                )
            )
    return asked


def erase_held(context: Context, question: str | None = None, dry_run: bool = False) -> Loss:
    """Answer one question, or all. No past visit, from any source, brings these pages back."""
    store = context.store
    with store.transaction():
        answered = _holds(context, question)
        hidden = {page_id for hold in answered for page_id in holds.hidden_pages(store, hold)}
        going = removal.of_pages(store, hidden)
        if not dry_run:
            forgotten.add_pages(store, going.keys, this_moment(context))
            going.carry_out(context)
            reconcile(context, [id for hold in answered for id in holds.remove(store, hold)])
            store.scrub()
    return going.loss


def keep_held(context: Context, question: str | None = None, always: bool = False) -> int:
    """Returns how many pages are back in use. `always` is for a browser that clears itself."""
    store = context.store
    with store.transaction():
        answered, hidden = _holds(context, question), overview.hidden_count(store)
        if always:
            cleared = [hold.source_id for hold in answered if hold.cause == "cleared"]
            if not cleared:
                raise InputError("No cleared browser is being asked about, so leave out 'always'.")
            sources.set_keeps_cleared(store, cleared, True)
        pages.sum_up(store, [page_id for hold in answered for page_id in holds.keep(store, hold)])
        revisions.bump(store, "choices")
        return hidden - overview.hidden_count(store)


def always_kept(context: Context) -> list[str]:
    """The browsers whose clearing is not asked about."""
    store = context.store
    return [s.name for s in sources.listing(store) if sources.last_look(store, s.id).keeps_cleared]


def ask_again(context: Context) -> None:
    store = context.store
    sources.set_keeps_cleared(store, [source.id for source in sources.listing(store)], False)


def _hide(context: Context, source_id: int, doubtful: dict[Cause, list[Stored]]) -> None:
    if page_ids := {visit.page_id for held in doubtful.values() for visit in held}:
        at = latest_browsing(context).time(context.now())
        for cause, held in doubtful.items():
            holds.add(context.store, source_id, held, cause, at)
        pages.sum_up(context.store, page_ids)
        withdraw_everywhere(context)


def _holds(context: Context, question: str | None) -> list[Hold]:
    found = [hold for hold in holds.listed(context.store) if question in (None, _id_of(hold))]
    if question is not None and not found:
        raise NotFoundError(f"There is no question {question}. `pria held` lists them.")
    return found


def _id_of(hold: Hold) -> str:
    return f"{hold.source_id}-{hold.cause.replace(' ', '-')}"
