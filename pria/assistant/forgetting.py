"""Promise 5: what is forgotten leaves the store, and all that was made from it goes too."""

from collections.abc import Iterable

from pria.assistant.context import Context
from pria.errors import InputError, NotFoundError
from pria.store import (
    analyses,
    arrays,
    articles,
    cards,
    devices,
    erasure,
    forgotten,
    marks,
    pages,
    revisions,
    state,
)
from pria.store.database import Store
from pria.store.forgotten import FOR_GOOD
from pria.urls import site_of, typed_url, url_key, without_secrets

TOPICS = "topics"
INTEREST_MAP = "interest_map"


def forget_epoch(store: Store) -> int:
    """Goes up with each forgetting. Work that began before it must not store its result."""
    return int(state.get(store, "forget_epoch", 0))


def awaits_relearning(store: Store) -> bool:
    """Something was forgotten, and the digest's reasons are blank until the next ranking."""
    return bool(cards.count(store)) and not arrays.has(store, TOPICS)


def forget(context: Context, target: str) -> int:
    """Forget a page or a site, and keep it out. Returns how many pages were erased."""
    store, (kind, name) = context.store, _page_or_site(target)
    with store.transaction():
        forgotten.add(store, kind, [name], FOR_GOOD)
        if kind == "page":
            page_ids, keys = list(pages.ids_by_key(store, [name]).values()), [name]
        else:
            page_ids, keys = pages.ids_on_sites(store, [name]), marks.keys_of_site(store, name)
        _erase(context, page_ids, keys, FOR_GOOD)
    return len(page_ids)


def allow_again(context: Context, target: str) -> None:
    if not forgotten.end_at(context.store, *_page_or_site(target), context.now()):
        raise NotFoundError(f"{target} was not forgotten, so PrIA already learns from it.")


def erase_pages(context: Context, page_ids: Iterable[int], until: float | None) -> None:
    """With `until`, visits up to that time can never bring the pages back."""
    if page_ids := list(page_ids):
        with context.store.transaction():
            _erase(context, page_ids, [], until)


def erase_everything(context: Context) -> None:
    """Pausing keeps the next scan from reading it all again."""
    from pria.assistant.intake import set_paused

    with context.store.transaction():
        erasure.empty(context.store)
        set_paused(context, True)
        devices.waive_events(context.store, context.now())
        _drop_what_was_derived(context)
    context.store.scrub()


def _erase(context: Context, page_ids: list[int], keys: list[str], until: float | None) -> None:
    store = context.store
    keys = [*keys, *erasure.keys_of(store, page_ids)]
    erasure.delete_pages(store, page_ids)
    if until is not None:
        forgotten.add(store, "page", keys, until)
        # The feed's copy is public, but it would keep the page's words in the store.
        stories = cards.named(store, keys)
        marks.delete(store, keys, stories)
        cards.delete(store, stories)
        articles.delete_by_keys(store, keys)
    # A like that is taken back at once has not reached the profile, and need not cost a rebuild.
    if until is not None or erasure.ever_analysed(store, page_ids):
        _drop_what_was_derived(context)
    store.scrub()


def _drop_what_was_derived(context: Context) -> None:
    from pria.assistant.blind import discard_round

    store = context.store
    analyses.drop_unused(store)
    # Online LDA cannot unlearn one text, so it starts again from the pages that remain.
    arrays.drop(store, TOPICS)
    state.drop(store, INTEREST_MAP)
    cards.blank_reasons(store)
    discard_round(context)
    revisions.bump(store, "reading")
    state.put(store, "forget_epoch", forget_epoch(store) + 1)


def _page_or_site(target: str) -> tuple[str, str]:
    url = typed_url(target.encode(errors="ignore").decode())
    if not url or "." not in site_of(url) or "%" in site_of(url):
        raise InputError(f"{target!r} is neither a page's address nor a site such as bbc.co.uk.")
    if "/" in url_key(url) or "?" in url:
        return "page", url_key(without_secrets(url))
    return "site", site_of(url)
