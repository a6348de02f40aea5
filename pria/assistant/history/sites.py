"""What was learnt from each site, and the user's "always" and "never"."""

from contextlib import suppress

from pria.assistant.context import Context
from pria.assistant.privacy import forgetting, places, rules
from pria.clock import iso
from pria.errors import InputError, NotFoundError
from pria.model.losses import Loss
from pria.model.sites import LearntPage, ListedSite, SiteReport, SiteRule
from pria.sites import is_public_suffix
from pria.store import pages, site_pages, welcome
from pria.urls import parent_sites, typed_site

LATEST_PAGES = 20


def list_sites(context: Context) -> list[ListedSite]:
    """The site with most pages first, and then those that have only a rule."""
    counts, ruled = site_pages.counts(context.store), _rules(context)
    return [
        ListedSite(site=site, rule=_rule_for(site, ruled), pages=counts.get(site, 0))
        for site in {**counts, **ruled}
    ]


def report_on(context: Context, typed: str) -> SiteReport:
    store, site = context.store, _as_site(typed)
    page_ids = pages.ids_on_sites(store, [site])
    kinds = site_pages.kinds(store, page_ids)
    return SiteReport(
        site=site,
        rule=_rule_for(site, _rules(context)),
        pages=sum(kinds.values()),
        kinds=kinds,
        latest=[
            LearntPage(
                title=page.title,
                url=page.url,
                kind=page.kind,
                sensitive=page.sensitive,
                read_at=iso(page.last_read),
            )
            for page in site_pages.latest(store, page_ids, LATEST_PAGES)
        ],
    )


def set_rule(context: Context, typed: str, rule: SiteRule, dry_run: bool = False) -> Loss:
    """Only "never" erases anything. The next scan reads old visits again under the others."""
    store, site = context.store, _as_site(typed)
    with store.transaction():
        places.refuse_many_sites(store, places.Place("site", site), typed)
        if rule == "never":
            # With "www.", a site such as gov.uk is not taken for the suffix that it also is.
            name = f"www.{site}" if is_public_suffix(site) else site
            return forgetting.exclude(context, [name], dry_run)
        ruled = _rules(context)
        for parent in parent_sites(site)[1:]:
            if ruled.get(parent, rule) != rule:
                raise InputError(f'All of {parent} is set to "{ruled[parent]}". Change that first.')
        if not dry_run:
            forgetting.set_excluded(context, site, False)
            welcome.remove_under(store, site)
            if rule == "always":
                welcome.add(store, site)
                with suppress(NotFoundError):
                    forgetting.allow_again(context, site)
    return Loss()


def _rules(context: Context) -> dict[str, SiteRule]:
    excluded = map(places.Place.excluded, rules.excluded_sites(context))
    ruled: dict[str, SiteRule] = dict.fromkeys(welcome.sites(context.store), "always")
    return ruled | {place.name: "never" for place in excluded if place.kind == "site"}


def _rule_for(site: str, ruled: dict[str, SiteRule]) -> SiteRule:
    found = {ruled.get(parent) for parent in parent_sites(site)}
    return "never" if "never" in found else "always" if "always" in found else "auto"


def _as_site(typed: str) -> str:
    if not (site := typed_site(typed)):
        raise InputError(f"{typed!r} is not a site. Write it like example.org.")
    return site
