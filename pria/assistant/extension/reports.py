"""All that the extension can tell PrIA about the page that is open."""

from collections.abc import Iterable
from functools import partial
from typing import NoReturn, cast, get_args

from pria.assistant.context import Context
from pria.assistant.history import intake, sites
from pria.assistant.history.deleting import take_back
from pria.assistant.privacy import forgetting
from pria.assistant.privacy.rules import Rules
from pria.assistant.recall.texts import keep_text
from pria.clock import DAY
from pria.errors import InputError
from pria.history.address import Place, locate
from pria.history.deletions import Losses
from pria.history.habits import ListedHabits
from pria.history.shapes import kind_of
from pria.history.vocabulary import PRIVATE
from pria.model.extension import Erasure, KnownPage, PageState, Standing
from pria.model.history import Visit
from pria.store import echoes, passages, sources, visits

# Browsers report their own expiry as a deletion, but none expires a visit this young.
TOO_YOUNG_TO_EXPIRE = 60 * DAY
MASS_DELETION = 50
# A shorter text may be a page that had not finished loading.
SHORT_TEXT = 1000


class UndecidedError(Exception):
    """Only the encoder can judge this page."""


def note_visit(
    context: Context, url: str, title: str, at: float, seconds: float, may_load_model: bool = True
) -> Standing:
    """Judge a page by its address and title, and learn it if it passes."""
    store, place = context.store, _place(url)
    if objection := Rules(context).objection(place.key, place.site, context.now()):
        return _standing(context, place, objection)
    visit = Visit(url, title, min(at, context.now()), seconds or None)
    known = echoes.known_page(store, place.key)
    # A page that was learnt before needs only to be still not private.
    sieve = partial(intake.sieve_for, context, ListedHabits([visit]), chosen=known is not None)
    sifted = (sieve() if may_load_model else sieve(meaning=_leave_undecided)).sift([visit])
    skipped = sifted.skipped
    for page in sifted.pages:
        with store.transaction():
            if known:
                page.titled_at, page.certainty = 0, known.certainty
            if known is None or echoes.known_page(store, place.key):
                source = sources.ensure(store, echoes.SOURCE, echoes.SOURCE, "Browser extension")
                skipped = intake.admit(context, source.id, sifted).skipped
                sources.note_scan(store, source.id, context.now())
    return _standing(context, place, next(iter(skipped), None), title)


def note_time(context: Context, url: str, title: str, at: float, seconds: float) -> Standing:
    """A tab that is still open does not bring back a page that has since been deleted."""
    place = _place(url)
    with context.store.transaction():
        if (page := _in_use(context, place)) is None:
            return _standing(context, place, "forgotten")
        standing = note_visit(context, url, title, at, seconds)
    standing["wants_text"] &= len(passages.text_of(context.store, page.id)) < SHORT_TEXT
    return standing


def note_text(context: Context, url: str, text: str) -> bool:
    """Only for a page that has been learnt, and that the rules still allow."""
    place = _place(url)
    with context.store.transaction():
        page = _in_use(context, place)
        if page is None or Rules(context).objection(place.key, place.site, context.now()):
            return False
        return keep_text(context, page.id, text)


def save(context: Context, url: str, title: str) -> Standing:
    return _standing(
        context, _place(url), intake.add_link(context, url, title, context.now()), title
    )


def preview(context: Context, url: str, action: Erasure) -> str:
    """What would go, in counts alone: the extension is told no other page's title."""
    if action == "never":
        return str(sites.set_rule(context, url, "never", dry_run=True))
    return str(forgetting.forget(context, _place(url).url, dry_run=True))


def forget(context: Context, url: str) -> Standing:
    place = _place(url)
    forgetting.forget(context, place.url)
    return _standing(context, place, "forgotten")


def never(context: Context, url: str) -> Standing:
    place = _place(url)
    sites.set_rule(context, url, "never")
    return _standing(context, place, "excluded")


def note_deletions(context: Context, urls: Iterable[str], everything: bool) -> int:
    """For the visits that no history file has confirmed. A scan sees to the others."""
    store, keys = context.store, {place.key for url in urls if (place := locate(url))}
    with store.transaction():
        if (source_id := sources.id_at(store, echoes.SOURCE)) is None:
            return 0
        own = [visit for visit in visits.of_source(store, source_id) if visit.state == "present"]
        young = {visit.key for visit in own if context.now() - visit.at < TOO_YOUNG_TO_EXPIRE}
        gone = [visit for visit in own if everything or visit.key in keys & young]
        count = len({visit.page_id for visit in gone})
        if everything or count > MASS_DELETION:
            take_back(context, source_id, Losses(doubtful={"mass": gone}))
        elif gone:
            take_back(context, source_id, Losses(deleted=gone))
    return count


def _standing(context: Context, place: Place, refusal: str | None, title: str = "") -> Standing:
    page = None if refusal else _in_use(context, place)
    state: PageState = "learnt" if page else "not reading"
    if refusal in get_args(PageState):
        state = cast(PageState, refusal)
    elif refusal in PRIVATE:
        state = "private"
    # What stands beside a video is other people's comments, and more videos.
    wants_text = page is not None and kind_of(place.address, title) != "watched"
    saved = page is not None and page.saved
    return Standing(state=state, site=place.site, saved=saved, wants_text=wants_text)


def _in_use(context: Context, place: Place) -> KnownPage | None:
    page = echoes.known_page(context.store, place.key)
    return None if page and page.hidden else page


def _place(url: str) -> Place:
    if place := locate(url):
        return place
    raise InputError("That is not a web address that PrIA can keep.")


def _leave_undecided(*_: object) -> NoReturn:
    raise UndecidedError
