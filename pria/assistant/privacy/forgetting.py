"""Promise 5: what is forgotten leaves the store, and all that was made from it goes too."""

from collections.abc import Iterable

from pria.assistant.context import Context
from pria.assistant.privacy import rules
from pria.assistant.profile.derived import withdraw_derived, withdraw_everywhere
from pria.errors import InputError, NotFoundError
from pria.sites import is_public_suffix
from pria.store import articles, cards, devices, erasure, forgotten, marks, pages
from pria.store.backup import set_aside_stores
from pria.store.database import Store
from pria.store.forgotten import FOR_GOOD
from pria.urls import typed_site, typed_url, url_key, without_secrets


def forget(context: Context, target: str) -> int:
    """Forget a page or a site, and keep it out. Returns how many pages were erased."""
    store, (kind, name) = context.store, _page_or_site(context.store, target)
    with store.transaction():
        forgotten.add(store, kind, [name], FOR_GOOD)
        if kind == "page":
            page_ids = list(pages.ids_by_key(store, [name]).values())
            _erase(context, page_ids, [name], FOR_GOOD)
        else:
            page_ids = pages.ids_on_sites(store, [name])
            _erase(context, page_ids, marks.keys_of_site(store, name), context.now())
    return len(page_ids)


def allow_again(context: Context, target: str) -> None:
    if not forgotten.end_at(context.store, *_page_or_site(context.store, target), context.now()):
        raise NotFoundError(f"{target} was not forgotten, so PrIA already learns from it.")


def set_excluded(context: Context, typed: str, excluded: bool) -> int:
    """Exclude a site and its subdomains, or let it in again. Returns the pages erased."""
    store, site = context.store, rules.as_site(typed)
    with store.transaction():
        rules.note_exclusion(context, site, excluded)
        if not excluded:
            return 0
        page_ids = pages.ids_on_sites(store, [site])
        _erase(context, page_ids, marks.keys_of_site(store, site), None)
    return len(page_ids)


def erase_pages(context: Context, page_ids: Iterable[int], until: float | None) -> None:
    """At the user's wish. With `until`, visits up to that time can never bring the pages back."""
    if page_ids := list(page_ids):
        with context.store.transaction():
            _erase(context, page_ids, [], until)


def drop_pages(context: Context, page_ids: list[int]) -> None:
    """In the course of things, as when a page turns out to be a chore.

    Phones hear of it on the schedule, since a message now would follow the user's browsing.
    """
    with context.store.transaction():
        erasure.delete_pages(context.store, page_ids)
        # A like that is taken back at once has not reached the profile, and costs no rebuild.
        if erasure.ever_analysed(context.store, page_ids):
            withdraw_derived(context.store)


def erase_everything(context: Context) -> None:
    """Pausing keeps the next scan from reading it all again."""
    with context.store.transaction():
        erasure.empty(context.store)
        rules.set_paused(context, True)
        devices.waive_events(context.store, context.now())
        withdraw_everywhere(context)
    for path in set_aside_stores(context.home.store_file):
        path.unlink()


def _erase(context: Context, page_ids: list[int], keys: list[str], until: float | None) -> None:
    store = context.store
    # A story opened from Google News has no address, so its copies are found by its headline.
    page_ids = [*page_ids, *erasure.stand_ins_for(store, page_ids)]
    keys = [*keys, *erasure.keys_of(store, page_ids)]
    google_keys = erasure.google_keys_for(store, page_ids)
    erasure.delete_pages(store, page_ids)
    stories = cards.named(store, keys + google_keys)
    marks.delete(store, [*stories, *_marks_holding(store, set(keys))])
    if until is not None:
        forgotten.add(store, "page", keys + google_keys, until)
        # The feed's copy is public, but it would keep the page's words in the store.
        cards.delete(store, stories)
        articles.delete_by_keys(store, keys + google_keys)
    withdraw_everywhere(context)


def _marks_holding(store: Store, keys: set[str]) -> list[int]:
    return [
        mark.id
        for mark in marks.everything(store)
        if mark.key in keys or any(url_key(other["url"]) in keys for other in mark.content["also"])
    ]


def _page_or_site(store: Store, target: str) -> tuple[str, str]:
    url, site = typed_url(target), typed_site(target)
    if url and site and ("/" in url_key(url) or "?" in url):
        return "page", url_key(without_secrets(url))
    # One slip such as "co.uk" would erase a whole country's sites. But gov.uk is also a site.
    if not site or (is_public_suffix(site) and not pages.has_site(store, site)):
        raise InputError(f"{target!r} is neither a page's address nor a site such as bbc.co.uk.")
    return "site", site
