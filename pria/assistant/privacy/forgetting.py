"""Promise 5: what is forgotten leaves the store, and all that was made from it goes too.

Each control returns what it took away, or with `dry_run` what it would.
"""

from collections.abc import Iterable

from typing_extensions import TypedDict

from pria.assistant.context import Context
from pria.assistant.history.browsers import this_moment
from pria.assistant.privacy import places, removal, rules
from pria.assistant.profile.derived import withdraw_derived
from pria.clock import iso_or_none
from pria.errors import NotFoundError
from pria.model.losses import Loss
from pria.store import erasure, forgotten, welcome
from pria.urls import parent_sites, typed_site

_ID_LENGTH = 8


class KeptOut(TypedDict):
    """Something forgotten. Its name is not stored, so it goes by its kind and date."""

    id: str
    kind: forgotten.Kind | None
    forgotten_at: str | None


def forget(context: Context, target: str, dry_run: bool = False) -> Loss:
    """Forget a page or a site, and keep it out."""
    store, place = context.store, places.to_forget(target)
    with store.transaction():
        places.refuse_many_sites(store, place, target)
        going = removal.of_places(store, [place])
        if dry_run:
            return going.loss
        if place.kind == "page":
            forgotten.add_for_good(store, "page", place.name, going.keys, context.now())
        else:
            forgotten.add_for_good(store, "site", place.name, [], context.now())
            welcome.remove_under(store, place.name)
        going.drop_from_news(context)
        going.carry_out(context)
    return going.loss


def forget_pages(context: Context, page_ids: Iterable[int], dry_run: bool = False) -> Loss:
    """Past visits cannot bring these back, though reading them again does."""
    with context.store.transaction():
        going = removal.of_pages(context.store, page_ids, spares=removal.nothing)
        if not dry_run:
            forgotten.add_pages(context.store, going.keys, this_moment(context))
            going.drop_from_news(context)
            going.carry_out(context)
    return going.loss


def kept_out(context: Context) -> list[KeptOut]:
    return [
        KeptOut(id=_id_of(each.rule), kind=each.kind, forgotten_at=iso_or_none(each.made_at))
        for each in forgotten.standing(context.store)
    ]


def allow_again(context: Context, target: str) -> None:
    """`target` is what was forgotten, or its id in `kept_out`."""
    store = context.store
    lifted = [each.rule for each in forgotten.standing(store) if _id_of(each.rule) == target]
    forgotten.lift(store, lifted or _rules_on(context, target), this_moment(context))


def exclude(context: Context, typed: Iterable[str], dry_run: bool = False) -> Loss:
    """Keep out sites with their subdomains, or sections. One that will not do stops them all."""
    store, wanted = context.store, {each: places.to_exclude(each) for each in typed}
    with store.transaction():
        for each, place in wanted.items():
            places.refuse_many_sites(store, place, each)
        going = removal.of_places(store, wanted.values())
        if not dry_run:
            for place in wanted.values():
                rules.note_exclusion(context, place, True)
                welcome.remove_under(store, place.name)
            going.carry_out(context)
    return going.loss


def set_excluded(context: Context, typed: str, excluded: bool) -> Loss:
    if excluded:
        return exclude(context, [typed])
    rules.note_exclusion(context, places.to_exclude(typed), False)
    return Loss()


def follow_settings(context: Context) -> None:
    """Erase what the settings exclude. Nobody is asked, so saves and verdicts stay."""
    store = context.store
    excluded = [
        p for p in rules.excluded_in_settings(context) if not places.is_many_sites(store, p)
    ]
    if page_ids := removal.page_ids_in(store, excluded):
        with store.transaction():
            removal.of_pages(store, page_ids).carry_out(context)


def drop_pages(context: Context, page_ids: list[int]) -> None:
    """In the course of things, as when a page turns out to be a chore.

    Phones hear of it on the schedule, since a message now would follow the user's browsing.
    """
    with context.store.transaction():
        erasure.delete_pages(context.store, page_ids)
        # A like that is taken back at once has not reached the profile, and costs no rebuild.
        if erasure.ever_analysed(context.store, page_ids):
            withdraw_derived(context.store)


def _rules_on(context: Context, target: str) -> list[bytes]:
    store, place, site = context.store, places.to_forget(target), typed_site(target) or ""
    found = forgotten.rules_on(store, "page", place.name)
    # A front page's address is also a way to name the site.
    found += forgotten.rules_on(store, "site", place.name)
    if found:
        return found
    if wider := [each for each in parent_sites(site) if forgotten.rules_on(store, "site", each)]:
        raise NotFoundError(f"All of {wider[0]} was forgotten. Let that in again instead.")
    raise NotFoundError(f"{target} was not forgotten, so PrIA already learns from it.")


def _id_of(rule: bytes) -> str:
    return rule.hex()[:_ID_LENGTH]
